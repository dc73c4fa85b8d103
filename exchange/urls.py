from django.urls import include, path

urlpatterns = [
    path("c/<uuid:campaign_id>/", include("exchange.roster_import.urls")),
    path("c/<uuid:campaign_id>/", include("exchange.exports.urls")),
    path("", include("exchange.campaign_file.urls")),
]
