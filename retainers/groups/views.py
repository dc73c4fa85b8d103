from django.http import HttpResponse

from campaigns.web.access import gm_form
from campaigns.web.asking import about, ask
from campaigns.web.request import TableRequest
from retainers.groups import actions, forms
from retainers.loading import find_service

reinforce = about(find_service, forms.ReinforceForm, actions.reinforce)
casualties = about(find_service, forms.CasualtiesForm, actions.take_casualties)
step_out = about(find_service, forms.StepOutForm, actions.step_out)


@gm_form
def hire_troop(request: TableRequest) -> HttpResponse | None:
    return ask(request, forms.TroopForm, actions.hire_troop)
