from django.urls import include, path

from retainers.views import hiring as views

one_place = [
    path("", views.hiring, name="hiring_in"),
    path("edit/", views.edit_place, name="edit_place"),
    path("travel/", views.travel, name="travel"),
    path("search/", views.search, name="search"),
    path("candidate/", views.add_candidate, name="add_candidate"),
    path("reveal/", views.reveal_all, name="reveal_all"),
]
one_candidate = [
    path("edit/", views.edit_candidate, name="edit_candidate"),
    path("offer/", views.offer, name="offer"),
    path("reveal/", views.reveal, name="reveal"),
    path("hide/", views.hide, name="hide"),
    path("pass-over/", views.pass_over, name="pass_over"),
]

urlpatterns = [
    path("hiring/", views.hiring, name="hiring"),
    path("places/new/", views.add_place, name="add_place"),
    path("places/<uuid:place_id>/", include(one_place)),
    path("candidates/<uuid:retainer_id>/", include(one_candidate)),
    path("reputation/clear/", views.clear_name, name="clear_name"),
    path("marks/<uuid:mark_id>/mend/", views.mend, name="mend"),
]
