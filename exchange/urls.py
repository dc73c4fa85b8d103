from django.urls import include, path

from exchange.exports.downloads import job_file

urlpatterns = [
    path("c/<uuid:campaign_id>/", include("exchange.roster_import.urls")),
    path("c/<uuid:campaign_id>/", include("exchange.exports.urls")),
    path("", include("exchange.campaign_file.urls")),
    path("jobs/<uuid:job_id>/file/", job_file, name="job_file"),
]
