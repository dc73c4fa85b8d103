from django.urls import path

from house_rules import views

urlpatterns = [
    path("rules/", views.rules, name="rules"),
    path("rules/edit/", views.edit, name="edit_rules"),
    path("rules/upload/", views.upload, name="upload_rules"),
    path("rules/house-rules.toml", views.download, name="download_rules"),
]
