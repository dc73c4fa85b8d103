from django.urls import path

from retainers.views import groups as views

urlpatterns = [
    path("troops/", views.hire_troop, name="hire_troop"),
    path("retainers/<uuid:retainer_id>/reinforce/", views.reinforce, name="reinforce"),
    path("retainers/<uuid:retainer_id>/casualties/", views.casualties, name="casualties"),
    path("retainers/<uuid:retainer_id>/step-out/", views.step_out, name="step_out"),
]
