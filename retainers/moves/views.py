from django.http import HttpResponse

from campaigns.web.access import gm_form
from campaigns.web.asking import about, ask
from campaigns.web.request import TableRequest
from retainers import loading
from retainers.moves import actions, forms

move = about(loading.find_service, forms.MoveForm, actions.make)


@gm_form
def move_for_all(request: TableRequest) -> HttpResponse | None:
    present = list(filter(loading.is_present, loading.engagements(request.campaign)))
    return ask(request, forms.MoveForAllForm, actions.make_for_all, present)
