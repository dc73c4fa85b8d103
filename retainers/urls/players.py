from django.urls import path

from retainers.views import joining, players

urlpatterns = [
    path("my-pay/", players.my_pay, name="my_pay"),
    path("my-hiring/", players.my_hiring, name="my_hiring"),
    path("party/", players.party, name="party"),
    path("players/", players.players, name="players"),
    path("players/invite/", players.invite, name="invite"),
    path("players/<uuid:member_id>/seat/", players.seat, name="seat"),
    path("players/<uuid:member_id>/remove/", players.remove, name="remove_member"),
    path("players/<uuid:member_id>/role/", players.set_role, name="set_role"),
    path("players/<uuid:member_id>/link/", players.show_link, name="show_link"),
    path("players/table-link/", joining.renew_link, name="renew_table_link"),
    path("players/approve/", joining.approve, name="approve_joining"),
    path("players/turn-away/", joining.turn_away, name="turn_away"),
    path("leave/", players.leave_campaign, name="leave_campaign"),
]
