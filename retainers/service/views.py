from uuid import UUID

from django.http import HttpResponse

from campaigns.web.access import find, gm_button, gm_form
from campaigns.web.forms import ask
from campaigns.web.request import ActRequest, TableRequest
from retainers.loading import find_retainer, find_service
from retainers.models import Employer
from retainers.service import arrivals, departures, employers, engaging, forms, sheets


@gm_form
def add_employer(request: TableRequest) -> HttpResponse | None:
    return ask(request, forms.EmployerForm, employers.add_employer)


@gm_form
def edit_employer(request: TableRequest, employer_id: UUID) -> HttpResponse | None:
    employer = find(request, Employer, employer_id)
    return ask(request, forms.EmployerForm, employers.edit_employer, employer)


@gm_form
def away(request: TableRequest, employer_id: UUID) -> HttpResponse | None:
    return ask(request, forms.AwayForm, employers.set_away, find(request, Employer, employer_id))


@gm_form
def enlist(request: TableRequest) -> HttpResponse | None:
    return ask(request, forms.EnlistForm, arrivals.enlist)


@gm_form
def edit(request: TableRequest, retainer_id: UUID) -> HttpResponse | None:
    return ask(request, forms.SheetForm, sheets.edit, find_retainer(request, retainer_id))


@gm_form
def hit_points(request: TableRequest, retainer_id: UUID) -> HttpResponse | None:
    retainer = find_retainer(request, retainer_id)
    return ask(request, forms.HitPointsForm, sheets.set_hit_points, retainer)


@gm_form
def terms(request: TableRequest, retainer_id: UUID) -> HttpResponse | None:
    engagement = find_service(request, retainer_id)
    return ask(request, forms.ChangeTermsForm, engaging.change_terms, engagement)


@gm_form
def dates(request: TableRequest, retainer_id: UUID) -> HttpResponse | None:
    return ask(request, forms.DatesForm, engaging.redate, find_service(request, retainer_id))


@gm_form
def transfer(request: TableRequest, retainer_id: UUID) -> HttpResponse | None:
    return ask(request, forms.MoveForm, arrivals.transfer, find_service(request, retainer_id))


@gm_form
def rehire(request: TableRequest, retainer_id: UUID) -> HttpResponse | None:
    return ask(request, forms.MoveForm, arrivals.rehire, find_service(request, retainer_id))


@gm_form
def dismiss(request: TableRequest, retainer_id: UUID) -> HttpResponse | None:
    return ask(request, forms.DismissForm, departures.leave, find_service(request, retainer_id))


@gm_form
def mark_dead(request: TableRequest, retainer_id: UUID) -> HttpResponse | None:
    return ask(request, forms.DeathForm, departures.die, find_service(request, retainer_id))


@gm_button
def stay_behind(request: ActRequest, retainer_id: UUID) -> None:
    departures.set_absence(request.act, find_service(request, retainer_id), "stayed behind")


@gm_button
def rejoin(request: ActRequest, retainer_id: UUID) -> None:
    departures.set_absence(request.act, find_service(request, retainer_id), "")
