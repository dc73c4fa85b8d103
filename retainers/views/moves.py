from django.http import HttpResponse

from campaigns.web.access import form_view
from campaigns.web.form_views import handle_form, row_form_view
from campaigns.web.request import MemberRequest
from retainers.actions import moves, presence
from retainers.forms.moves import MoveForAllForm, MoveForm
from retainers.models import Engagement
from retainers.views.lookups import find_service

move = row_form_view(find_service, MoveForm, moves.make)


@form_view()
def move_for_all(request: MemberRequest) -> HttpResponse | None:
    serving = Engagement.of(request.campaign).running().with_people()
    present = presence.with_the_party(request.campaign, serving)
    return handle_form(request, MoveForAllForm, moves.make_for_all, present)
