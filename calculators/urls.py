from django.urls import path

from calculators import views

urlpatterns = [
    path("tools/split/", views.split, name="tools_split"),
    path("tools/xp/", views.xp, name="tools_xp"),
    path("tools/check/", views.check, name="tools_check"),
    path("tools/opposed/", views.opposed, name="tools_opposed"),
    path("tools/budget/", views.budget, name="tools_budget"),
]
