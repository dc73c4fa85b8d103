from django.urls import include, path

from retinue.health import healthz

urlpatterns = [
    path("", include("retainers.urls")),
    path("c/<uuid:campaign_id>/", include("expeditions.urls")),
    path("c/<uuid:campaign_id>/", include("prep.urls")),
    path("c/<uuid:campaign_id>/", include("house_rules.urls")),
    path("", include("exchange.urls")),
    path("", include("campaigns.urls")),
    path("", include("campaign_setup.urls")),
    path("", include("calculators.urls")),
    path("api/v1/", include("retinue.api.urls")),
    path("healthz", healthz, name="healthz"),
]

handler500 = "retinue.faults.server_error"
