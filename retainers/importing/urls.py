from django.urls import path

from retainers.importing import views

urlpatterns = [
    path("import/", views.import_roster, name="import_roster"),
    path("import/file/", views.upload, name="upload_roster"),
]
