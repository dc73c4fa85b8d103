from uuid import UUID

from django.http import HttpResponse

from campaigns.web.access import gm_button, gm_form, gm_page, member_form
from campaigns.web.asking import about, ask
from campaigns.web.request import ActRequest, TableRequest
from campaigns.web.showing import show_dialog
from retainers.loading import find_employer, find_engagement, find_retainer, find_service
from retainers.players.rights import own_retainer
from retainers.service import (
    arrivals,
    correction_forms,
    corrections,
    dated_terms,
    departures,
    employer_forms,
    employers,
    engaging,
    experience,
    forms,
    sheet_forms,
    sheets,
    successors,
)
from retainers.service.succession_form import SuccessionForm

edit_employer = about(find_employer, employer_forms.EmployerForm, employers.edit_employer)
away = about(find_employer, employer_forms.AwayForm, employers.set_away)
succession = about(find_employer, SuccessionForm, successors.settle_retinue)
edit = about(find_retainer, sheet_forms.SheetForm, sheets.edit)
hit_points = about(own_retainer, sheet_forms.HitPointsForm, sheets.set_hit_points, member_form)
notes = about(own_retainer, sheet_forms.NotesForm, sheets.edit_notes, member_form)
terms = about(find_service, forms.ChangeTermsForm, engaging.change_terms)
dates = about(find_service, correction_forms.DatesForm, corrections.redate)
spell_dates = about(find_engagement, correction_forms.DatesForm, corrections.redate)
correct_term = about(find_service, correction_forms.CorrectionForm, corrections.correct_term)
correct_absence = about(find_employer, correction_forms.CorrectionForm, corrections.correct_absence)
give_xp = about(find_service, forms.XpForm, experience.give_xp)
leave = about(find_service, forms.LeaveForm, departures.set_leave)
transfer = about(find_service, forms.MoveForm, arrivals.transfer)
rehire = about(find_service, forms.MoveForm, arrivals.rehire)
dismiss = about(find_service, forms.DismissForm, departures.leave)
mark_dead = about(find_service, forms.DeathForm, departures.die)


@gm_page
def absences(request: TableRequest, employer_id: UUID) -> HttpResponse:
    employer = find_employer(request, employer_id)
    context = {
        "title": f"{employer}’s absences",
        "employer": employer,
        "dated_terms": dated_terms.listed_terms(request.campaign.system, employer.facts),
    }
    return show_dialog(request, "service/absences.html", context)


@gm_form
def add_employer(request: TableRequest) -> HttpResponse | None:
    return ask(request, employer_forms.EmployerForm, employers.add_employer)


@gm_form
def enlist(request: TableRequest) -> HttpResponse | None:
    return ask(request, forms.EnlistForm, arrivals.enlist)


@gm_button
def stay_behind(request: ActRequest, retainer_id: UUID) -> None:
    departures.set_absence(request.act, find_service(request, retainer_id), "stayed behind")


@gm_button
def rejoin(request: ActRequest, retainer_id: UUID) -> None:
    departures.set_absence(request.act, find_service(request, retainer_id), "")
