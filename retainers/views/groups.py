from django.http import HttpResponse

from campaigns.web.access import form_view
from campaigns.web.form_views import about, ask
from campaigns.web.request import TableRequest
from retainers.actions import groups
from retainers.forms import groups as forms
from retainers.views.lookups import find_service

reinforce = about(find_service, forms.ReinforceForm, groups.reinforce)
casualties = about(find_service, forms.CasualtiesForm, groups.take_casualties)
step_out = about(find_service, forms.StepOutForm, groups.step_out)


@form_view()
def hire_troop(request: TableRequest) -> HttpResponse | None:
    return ask(request, forms.TroopForm, groups.hire_troop)
