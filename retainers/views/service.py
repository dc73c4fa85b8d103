from uuid import UUID

from django.http import HttpResponse

from campaigns.web.access import button_view, form_view, page_view
from campaigns.web.form_views import about, ask
from campaigns.web.rendering import show_dialog
from campaigns.web.request import ActRequest, TableRequest
from retainers.actions import (
    arrivals,
    corrections,
    dated_terms,
    departures,
    employers,
    engagements,
    experience,
    sheets,
)
from retainers.actions import succession as successors
from retainers.forms import corrections as correction_forms
from retainers.forms import employers as employer_forms
from retainers.forms import service as forms
from retainers.forms import sheets as sheet_forms
from retainers.forms.succession import SuccessionForm
from retainers.views.lookups import (
    find_employer,
    find_engagement,
    find_retainer,
    find_service,
    own_retainer,
)

edit_employer = about(find_employer, employer_forms.EmployerForm, employers.edit_employer)
away = about(find_employer, employer_forms.AwayForm, employers.set_away)
succession = about(find_employer, SuccessionForm, successors.settle_retinue)
edit = about(find_retainer, sheet_forms.SheetForm, sheets.edit)
hit_points = about(own_retainer, sheet_forms.HitPointsForm, sheets.set_hit_points, players=True)
notes = about(own_retainer, sheet_forms.NotesForm, sheets.edit_notes, players=True)
terms = about(find_service, forms.ChangeTermsForm, engagements.change_terms)
dates = about(find_service, correction_forms.DatesForm, corrections.redate)
spell_dates = about(find_engagement, correction_forms.DatesForm, corrections.redate)
correct_term = about(find_service, correction_forms.CorrectionForm, corrections.correct_term)
correct_absence = about(find_employer, correction_forms.CorrectionForm, corrections.correct_absence)
give_xp = about(find_service, forms.XpForm, experience.give_xp)
leave = about(find_service, forms.LeaveForm, departures.set_leave)
transfer = about(find_service, forms.NewPostForm, arrivals.transfer)
rehire = about(find_service, forms.NewPostForm, arrivals.rehire)
dismiss = about(find_service, forms.DismissForm, departures.leave)
mark_dead = about(find_service, forms.DeathForm, departures.die)


@page_view()
def absences(request: TableRequest, employer_id: UUID) -> HttpResponse:
    employer = find_employer(request, employer_id)
    context = {
        "title": f"{employer}’s absences",
        "employer": employer,
        "dated_terms": dated_terms.listed_terms(request.campaign.system, employer.facts),
    }
    return show_dialog(request, "service/absences.html", context)


@form_view()
def add_employer(request: TableRequest) -> HttpResponse | None:
    return ask(request, employer_forms.EmployerForm, employers.add_employer)


@form_view()
def enlist(request: TableRequest) -> HttpResponse | None:
    return ask(request, forms.EnlistForm, arrivals.enlist)


@button_view()
def stay_behind(request: ActRequest, retainer_id: UUID) -> None:
    departures.set_absence(request.act, find_service(request, retainer_id), "stayed behind")


@button_view()
def rejoin(request: ActRequest, retainer_id: UUID) -> None:
    departures.set_absence(request.act, find_service(request, retainer_id), "")
