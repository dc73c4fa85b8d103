from django.http import HttpResponse

from campaigns.web.access import form_view
from campaigns.web.form_views import about, ask
from campaigns.web.request import TableRequest
from retainers import loading
from retainers.actions import moves
from retainers.forms import moves as forms

move = about(loading.find_service, forms.MoveForm, moves.make)


@form_view()
def move_for_all(request: TableRequest) -> HttpResponse | None:
    present = list(filter(loading.is_present, loading.engagements(request.campaign)))
    return ask(request, forms.MoveForAllForm, moves.make_for_all, present)
