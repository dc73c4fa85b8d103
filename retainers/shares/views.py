from django.http import HttpResponse

from campaigns.web.access import gm_form
from campaigns.web.asking import ask
from campaigns.web.request import TableRequest
from retainers.shares.actions import split_hoard
from retainers.shares.forms import SplitForm


@gm_form
def shares(request: TableRequest) -> HttpResponse | None:
    return ask(request, SplitForm, split_hoard)
