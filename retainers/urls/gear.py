from django.urls import include, path

from retainers.views import gear

one_holder = [
    path("", gear.gear_of, name="gear_of"),
    path("equip/", gear.equip, name="equip"),
    path("hand-over/", gear.hand_over, name="hand_over"),
]
one_item = [
    path("", gear.item_menu, name="item_menu"),
    path("edit/", gear.edit_item, name="edit_item"),
    path("sell/", gear.sell, name="sell_item"),
    path("take-up/", gear.take_up, name="take_up"),
    path("put-away/", gear.put_away, name="put_away"),
    path("use-up/", gear.use_up, name="use_up"),
    path("drop/", gear.drop, name="drop_item"),
]

urlpatterns = [
    path("gear/", gear.stores, name="stores"),
    path("gear/<uuid:holder_id>/", include(one_holder)),
    path("items/<uuid:item_id>/", include(one_item)),
    path("rulings/<uuid:ruling_id>/recover/", gear.recover, name="recover"),
]
