from django.urls import include, path

from retainers.views import service

one_retainer = [
    path("hp/", service.hit_points, name="hit_points"),
    path("edit/", service.edit, name="edit_retainer"),
    path("notes/", service.notes, name="notes"),
    path("terms/", service.terms, name="terms"),
    path("dates/", service.dates, name="dates"),
    path("terms/correct/", service.correct_term, name="correct_term"),
    path("xp/", service.give_xp, name="give_xp"),
    path("leave/", service.leave, name="leave"),
    path("transfer/", service.transfer, name="transfer"),
    path("rehire/", service.rehire, name="rehire"),
    path("dismiss/", service.dismiss, name="dismiss"),
    path("dead/", service.mark_dead, name="mark_dead"),
    path("stay-behind/", service.stay_behind, name="stay_behind"),
    path("rejoin/", service.rejoin, name="rejoin"),
]

urlpatterns = [
    path("retainers/<uuid:retainer_id>/", include(one_retainer)),
    path("engagements/<uuid:engagement_id>/dates/", service.spell_dates, name="spell_dates"),
    path("retainers/new/", service.enlist, name="enlist"),
    path("employers/new/", service.add_employer, name="add_employer"),
    path("employers/<uuid:employer_id>/edit/", service.edit_employer, name="edit_employer"),
    path("employers/<uuid:employer_id>/away/", service.away, name="away"),
    path("employers/<uuid:employer_id>/absences/", service.absences, name="absences"),
    path(
        "employers/<uuid:employer_id>/absences/correct/",
        service.correct_absence,
        name="correct_absence",
    ),
    path("employers/<uuid:employer_id>/succession/", service.succession, name="succession"),
]
