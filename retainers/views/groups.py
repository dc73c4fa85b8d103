from django.http import HttpResponse

from campaigns.web.access import form_view
from campaigns.web.form_views import handle_form, row_form_view
from campaigns.web.request import MemberRequest
from retainers.actions import groups
from retainers.forms.groups import CasualtiesForm, ReinforceForm, StepOutForm, TroopForm
from retainers.views.lookups import find_service

reinforce = row_form_view(find_service, ReinforceForm, groups.reinforce)
casualties = row_form_view(find_service, CasualtiesForm, groups.take_casualties)
step_out = row_form_view(find_service, StepOutForm, groups.step_out)


@form_view()
def hire_troop(request: MemberRequest) -> HttpResponse | None:
    return handle_form(request, TroopForm, groups.hire_troop)
