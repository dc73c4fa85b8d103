from django.http import HttpResponse

from campaigns.web.access import form_view
from campaigns.web.form_views import handle_form
from campaigns.web.request import MemberRequest
from retainers.actions.shares import split_hoard
from retainers.forms.shares import SplitForm


@form_view()
def shares(request: MemberRequest) -> HttpResponse | None:
    return handle_form(request, SplitForm, split_hoard)
