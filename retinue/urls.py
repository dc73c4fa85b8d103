from django.urls import include, path

from retinue.health import healthz

campaign_pages = [
    path("", include("retainers.roster.urls")),
    path("", include("retainers.loyalty.urls")),
    path("", include("retainers.pay.urls")),
    path("", include("retainers.rulings.urls")),
    path("", include("retainers.service.urls")),
    path("", include("retainers.hiring.urls")),
    path("", include("retainers.shares.urls")),
    path("", include("retainers.expeditions.urls")),
    path("", include("retainers.groups.urls")),
    path("", include("retainers.moves.urls")),
    path("", include("retainers.companies.urls")),
    path("", include("retainers.prep.urls")),
    path("", include("retainers.house.urls")),
    path("", include("retainers.players.urls")),
    path("", include("retainers.several.urls")),
    path("", include("retainers.jumping.urls")),
    path("", include("retainers.importing.urls")),
    path("", include("retainers.exports.urls")),
    path("", include("campaigns.tokens.urls")),
    path("", include("campaigns.journal.urls")),
]

urlpatterns = [
    path("c/<uuid:campaign_id>/", include(campaign_pages)),
    path("", include("retainers.setup.urls")),
    path("", include("campaigns.accounts.urls")),
    path("", include("campaigns.site.urls")),
    path("", include("retainers.watching.urls")),
    path("", include("retainers.tools.urls")),
    path("", include("retainers.exchange.urls")),
    path("healthz", healthz, name="healthz"),
]
