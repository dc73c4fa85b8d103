from django.urls import path

from retainers.tools import api, views
from rules import calculators

urlpatterns = [
    path("tools/split/", views.split, name="tools_split"),
    path("tools/xp/", views.xp, name="tools_xp"),
    path("tools/check/", views.check, name="tools_check"),
    path("api/v1/tools/split", api.answering(calculators.TreasureSplit), name="tools_api_split"),
    path("api/v1/tools/xp", api.answering(calculators.XpSplit), name="tools_api_xp"),
    path("api/v1/tools/check", api.answering(calculators.Roll), name="tools_api_check"),
]
