from django.urls import include, path

from retainers.views import hiring

one_place = [
    path("", hiring.hiring, name="hiring_in"),
    path("edit/", hiring.edit_place, name="edit_place"),
    path("travel/", hiring.travel, name="travel"),
    path("search/", hiring.search, name="search"),
    path("candidate/", hiring.add_candidate, name="add_candidate"),
    path("reveal/", hiring.reveal_all, name="reveal_all"),
]
one_candidate = [
    path("edit/", hiring.edit_candidate, name="edit_candidate"),
    path("offer/", hiring.offer, name="offer"),
    path("roll-again/", hiring.roll_again, name="roll_again"),
    path("reveal/", hiring.reveal, name="reveal"),
    path("hide/", hiring.hide, name="hide"),
    path("pass-over/", hiring.pass_over, name="pass_over"),
]

urlpatterns = [
    path("hiring/", hiring.hiring, name="hiring"),
    path("places/new/", hiring.add_place, name="add_place"),
    path("places/<uuid:place_id>/", include(one_place)),
    path("candidates/<uuid:retainer_id>/", include(one_candidate)),
    path("reputation/clear/", hiring.clear_name, name="clear_name"),
    path("marks/<uuid:mark_id>/mend/", hiring.mend, name="mend"),
]
