from django.urls import path

from retainers.views import roster as views

urlpatterns = [
    path("", views.roster, name="roster"),
    path("retainers/<uuid:retainer_id>/", views.retainer, name="retainer"),
    path("retainers/<uuid:retainer_id>/menu/", views.retainer_menu, name="retainer_menu"),
    path("engagements/<uuid:engagement_id>/menu/", views.debt_menu, name="debt_menu"),
    path("employers/<uuid:employer_id>/", views.employer_menu, name="employer_menu"),
    path("former/", views.former, name="former"),
]
