from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.generic import TemplateView

from retinue.health import healthz

licences = login_not_required(TemplateView.as_view(template_name="site/licences.html"))

urlpatterns = [
    path("", include("retainers.urls")),
    path("c/<uuid:campaign_id>/", include("expeditions.urls")),
    path("c/<uuid:campaign_id>/", include("prep.urls")),
    path("c/<uuid:campaign_id>/", include("house_rules.urls")),
    path("c/<uuid:campaign_id>/", include("webhooks.urls")),
    path("", include("exchange.urls")),
    path("", include("campaigns.urls")),
    path("", include("campaign_setup.urls")),
    path("", include("calculators.urls")),
    path("api/v1/", include("retinue.api.urls")),
    path("licences/", licences, name="licences"),
    path("healthz", healthz, name="healthz"),
]

handler500 = "retinue.faults.server_error"
