from django.urls import path

from retainers.views import read_only_links as views

urlpatterns = [
    path("watch/<uuid:watch_id>/", views.watch, name="watch"),
    path(
        "c/<uuid:campaign_id>/employers/<uuid:employer_id>/link/",
        views.make_link,
        name="make_watch_link",
    ),
    path(
        "c/<uuid:campaign_id>/players/<uuid:member_id>/shows/",
        views.point_link,
        name="point_watch_link",
    ),
]
