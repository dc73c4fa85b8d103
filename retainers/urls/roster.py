from django.urls import path

from retainers.views import roster

urlpatterns = [
    path("", roster.roster, name="roster"),
    path("retainers/<uuid:retainer_id>/", roster.retainer, name="retainer"),
    path("retainers/<uuid:retainer_id>/menu/", roster.retainer_menu, name="retainer_menu"),
    path("engagements/<uuid:engagement_id>/menu/", roster.debt_menu, name="debt_menu"),
    path("employers/<uuid:employer_id>/", roster.employer_menu, name="employer_menu"),
    path("former/", roster.former, name="former"),
]
