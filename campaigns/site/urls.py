from django.urls import path

from campaigns.site import views

urlpatterns = [
    path("site/", views.operator, name="operator"),
    path("site/invite/", views.invite_gm, name="invite_gm"),
    path("site/revoke/", views.revoke_invitation, name="revoke_invitation"),
    path("site/disable/", views.set_disabled, name="set_disabled"),
    path("me/", views.account, name="account"),
    path("deleted/<uuid:deleted_id>/restore/", views.restore_campaign, name="restore_campaign"),
]
