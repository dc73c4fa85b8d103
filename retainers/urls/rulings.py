from django.urls import path

from retainers.views import rulings

urlpatterns = [
    path("rulings/", rulings.rulings, name="rulings"),
    path("rulings/<uuid:ruling_id>/", rulings.answer, name="answer"),
    path("rulings/<uuid:ruling_id>/alike/", rulings.answer_alike, name="answer_alike"),
]
