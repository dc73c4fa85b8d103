from django.urls import include, path

from retainers.views import service as views

one_retainer = [
    path("hp/", views.hit_points, name="hit_points"),
    path("edit/", views.edit, name="edit_retainer"),
    path("notes/", views.notes, name="notes"),
    path("terms/", views.terms, name="terms"),
    path("dates/", views.dates, name="dates"),
    path("terms/correct/", views.correct_term, name="correct_term"),
    path("xp/", views.give_xp, name="give_xp"),
    path("leave/", views.leave, name="leave"),
    path("transfer/", views.transfer, name="transfer"),
    path("rehire/", views.rehire, name="rehire"),
    path("dismiss/", views.dismiss, name="dismiss"),
    path("dead/", views.mark_dead, name="mark_dead"),
    path("stay-behind/", views.stay_behind, name="stay_behind"),
    path("rejoin/", views.rejoin, name="rejoin"),
]

urlpatterns = [
    path("retainers/<uuid:retainer_id>/", include(one_retainer)),
    path("engagements/<uuid:engagement_id>/dates/", views.spell_dates, name="spell_dates"),
    path("retainers/new/", views.enlist, name="enlist"),
    path("employers/new/", views.add_employer, name="add_employer"),
    path("employers/<uuid:employer_id>/edit/", views.edit_employer, name="edit_employer"),
    path("employers/<uuid:employer_id>/away/", views.away, name="away"),
    path("employers/<uuid:employer_id>/absences/", views.absences, name="absences"),
    path(
        "employers/<uuid:employer_id>/absences/correct/",
        views.correct_absence,
        name="correct_absence",
    ),
    path("employers/<uuid:employer_id>/succession/", views.succession, name="succession"),
]
