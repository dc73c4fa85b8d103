from uuid import UUID

from django.http import HttpResponse

from campaigns.web.access import button_view, form_view, page_view
from campaigns.web.form_views import handle_form, row_form_view
from campaigns.web.rendering import show_dialog
from campaigns.web.request import ActRequest, MemberRequest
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
from retainers.actions.succession import settle_retinue
from retainers.forms.corrections import CorrectionForm, DatesForm
from retainers.forms.employers import AwayForm, EmployerForm
from retainers.forms.service import (
    ChangeTermsForm,
    DeathForm,
    DismissForm,
    EnlistForm,
    LeaveForm,
    NewPositionForm,
    XpForm,
)
from retainers.forms.sheets import HitPointsForm, NotesForm, SheetForm
from retainers.forms.succession import SuccessionForm
from retainers.views.lookups import (
    find_employer,
    find_engagement,
    find_retainer,
    find_service,
    own_retainer,
)

edit_employer = row_form_view(find_employer, EmployerForm, employers.edit_employer)
away = row_form_view(find_employer, AwayForm, employers.set_away)
succession = row_form_view(find_employer, SuccessionForm, settle_retinue)
edit = row_form_view(find_retainer, SheetForm, sheets.edit)
hit_points = row_form_view(own_retainer, HitPointsForm, sheets.set_hit_points, players=True)
notes = row_form_view(own_retainer, NotesForm, sheets.edit_notes, players=True)
terms = row_form_view(find_service, ChangeTermsForm, engagements.change_terms)
dates = row_form_view(find_service, DatesForm, corrections.redate)
spell_dates = row_form_view(find_engagement, DatesForm, corrections.redate)
correct_term = row_form_view(find_service, CorrectionForm, corrections.correct_term)
correct_absence = row_form_view(find_employer, CorrectionForm, corrections.correct_absence)
give_xp = row_form_view(find_service, XpForm, experience.give_xp)
leave = row_form_view(find_service, LeaveForm, departures.set_leave)
transfer = row_form_view(find_service, NewPositionForm, arrivals.transfer)
rehire = row_form_view(find_service, NewPositionForm, arrivals.rehire)
dismiss = row_form_view(find_service, DismissForm, departures.leave)
mark_dead = row_form_view(find_service, DeathForm, departures.die)


@page_view()
def absences(request: MemberRequest, employer_id: UUID) -> HttpResponse:
    employer = find_employer(request, employer_id)
    context = {
        "title": f"{employer}’s absences",
        "employer": employer,
        "dated_terms": dated_terms.listed_terms(request.campaign.system, employer.facts),
    }
    return show_dialog(request, "service/absences.html", context)


@form_view()
def add_employer(request: MemberRequest) -> HttpResponse | None:
    return handle_form(request, EmployerForm, employers.add_employer)


@form_view()
def enlist(request: MemberRequest) -> HttpResponse | None:
    return handle_form(request, EnlistForm, arrivals.enlist)


@button_view()
def stay_behind(request: ActRequest, retainer_id: UUID) -> None:
    departures.set_absence(request.act, find_service(request, retainer_id), "stayed behind")


@button_view()
def rejoin(request: ActRequest, retainer_id: UUID) -> None:
    departures.set_absence(request.act, find_service(request, retainer_id), "")
