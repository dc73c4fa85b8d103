from django.urls import path

from retainers.views import groups

urlpatterns = [
    path("troops/", groups.hire_troop, name="hire_troop"),
    path("retainers/<uuid:retainer_id>/reinforce/", groups.reinforce, name="reinforce"),
    path("retainers/<uuid:retainer_id>/casualties/", groups.casualties, name="casualties"),
    path("retainers/<uuid:retainer_id>/step-out/", groups.step_out, name="step_out"),
]
