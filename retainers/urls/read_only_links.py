from django.urls import path

from retainers.views import read_only_links

urlpatterns = [
    path("watch/<uuid:watch_id>/", read_only_links.watch, name="watch"),
    path(
        "c/<uuid:campaign_id>/employers/<uuid:employer_id>/link/",
        read_only_links.make_link,
        name="make_watch_link",
    ),
    path(
        "c/<uuid:campaign_id>/players/<uuid:member_id>/shows/",
        read_only_links.point_link,
        name="point_watch_link",
    ),
]
