from django.urls import path

from retainers.views import players as views

urlpatterns = [
    path("my-pay/", views.my_pay, name="my_pay"),
    path("party/", views.party, name="party"),
    path("players/", views.players, name="players"),
    path("players/invite/", views.invite, name="invite"),
    path("players/<uuid:member_id>/seat/", views.seat, name="seat"),
    path("players/<uuid:member_id>/remove/", views.remove, name="remove_member"),
    path("players/<uuid:member_id>/role/", views.set_role, name="set_role"),
    path("players/<uuid:member_id>/link/", views.show_link, name="show_link"),
    path("leave/", views.leave_campaign, name="leave_campaign"),
]
