from django.urls import path

from exchange.roster_import import views

urlpatterns = [
    path("import/", views.import_roster, name="import_roster"),
    path("import/file/", views.upload, name="upload_roster"),
]
