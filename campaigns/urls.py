from django.urls import include, path

urlpatterns = [
    path("c/<uuid:campaign_id>/", include("campaigns.journal.urls")),
    path("c/<uuid:campaign_id>/", include("campaigns.tokens.urls")),
    path("", include("campaigns.accounts.urls")),
    path("", include("campaigns.jobs.urls")),
    path("", include("campaigns.site.urls")),
]
