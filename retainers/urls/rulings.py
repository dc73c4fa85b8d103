from django.urls import path

from retainers.views import rulings as views

urlpatterns = [
    path("rulings/", views.rulings, name="rulings"),
    path("rulings/<uuid:ruling_id>/", views.answer, name="answer"),
    path("rulings/<uuid:ruling_id>/alike/", views.answer_alike, name="answer_alike"),
]
