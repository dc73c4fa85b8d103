from django.urls import include, path

from expeditions.views import expeditions, under_way

one_expedition = [
    path("", expeditions.expedition, name="expedition"),
    path("settle/", expeditions.settle, name="settle"),
    path("check/", under_way.check, name="check_expedition"),
    path("who/", under_way.regroup, name="regroup"),
    path("march/", under_way.march, name="march"),
    path("down/", under_way.down, name="character_down"),
    path("turns/", under_way.pass_turns, name="pass_turns"),
    path("light/", under_way.light, name="light"),
    path("put-out/", under_way.put_out, name="put_out"),
    path("food/", under_way.count_food, name="count_food"),
    path("loot/", under_way.add_loot, name="add_loot"),
    path("loot/move/", under_way.move_loot, name="move_loot"),
    path("foes/strike/", under_way.strike_foe, name="strike_foe"),
]

urlpatterns = [
    path("expeditions/", expeditions.expeditions, name="expeditions"),
    path("expeditions/set-out/", expeditions.set_out, name="set_out"),
    path("expeditions/end/", expeditions.end_expedition, name="end_expedition"),
    path("expeditions/settle/", expeditions.settle, name="settle_afterwards"),
    path("expeditions/<uuid:expedition_id>/", include(one_expedition)),
    path("employers/<uuid:employer_id>/movement/", under_way.movement, name="movement"),
]
