from django.urls import path

from exchange.campaign_file import views

urlpatterns = [
    path("import/", views.import_campaign, name="import_campaign"),
    path("c/<uuid:campaign_id>/export/campaign.json", views.export, name="export_campaign"),
]
