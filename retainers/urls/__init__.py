"""The URLs of the retainers' views, a module for each feature."""

from django.urls import include, path

from retainers.views import arms, joining

campaign_pages = [
    path("", include("retainers.urls.roster")),
    path("", include("retainers.urls.loyalty")),
    path("", include("retainers.urls.pay")),
    path("", include("retainers.urls.gear")),
    path("", include("retainers.urls.rulings")),
    path("", include("retainers.urls.requests")),
    path("", include("retainers.urls.service")),
    path("", include("retainers.urls.hiring")),
    path("", include("retainers.urls.shares")),
    path("", include("retainers.urls.groups")),
    path("", include("retainers.urls.moves")),
    path("", include("retainers.urls.companies")),
    path("", include("retainers.urls.players")),
    path("", include("retainers.urls.bulk")),
    path("", include("retainers.urls.table_rolls")),
    path("", include("retainers.urls.search")),
    path("", include("retainers.urls.story")),
]

urlpatterns = [
    path("c/<uuid:campaign_id>/", include(campaign_pages)),
    path("", include("retainers.urls.read_only_links")),
    path("table/<str:token>/", joining.join_table, name="join_table"),
    path("waiting/<uuid:table_id>/", joining.waiting, name="waiting"),
    path("arms/<int:arms>.svg", arms.image, name="arms"),
]
