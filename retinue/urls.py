from django.urls import include, path

from retinue.health import healthz

campaign_pages = [
    path("", include("retainers.urls.roster")),
    path("", include("retainers.urls.loyalty")),
    path("", include("retainers.urls.pay")),
    path("", include("retainers.urls.rulings")),
    path("", include("retainers.urls.service")),
    path("", include("retainers.urls.hiring")),
    path("", include("retainers.urls.shares")),
    path("", include("expeditions.urls")),
    path("", include("retainers.urls.groups")),
    path("", include("retainers.urls.moves")),
    path("", include("retainers.urls.companies")),
    path("", include("prep.urls")),
    path("", include("house_rules.urls")),
    path("", include("retainers.urls.players")),
    path("", include("retainers.urls.bulk")),
    path("", include("retainers.urls.search")),
    path("", include("exchange.roster_import.urls")),
    path("", include("exchange.exports.urls")),
    path("", include("campaigns.tokens.urls")),
    path("", include("campaigns.journal.urls")),
]

urlpatterns = [
    path("c/<uuid:campaign_id>/", include(campaign_pages)),
    path("", include("campaign_setup.urls")),
    path("", include("campaigns.accounts.urls")),
    path("", include("campaigns.site.urls")),
    path("", include("retainers.urls.read_only_links")),
    path("", include("calculators.urls")),
    path("", include("exchange.campaign_file.urls")),
    path("healthz", healthz, name="healthz"),
]
