from django.urls import path

from retainers.views import arms

urlpatterns = [
    path("retainers/<uuid:retainer_id>/arms/", arms.redraw_retainer, name="redraw_arms"),
    path("employers/<uuid:employer_id>/arms/", arms.redraw_employer, name="redraw_employer_arms"),
]
