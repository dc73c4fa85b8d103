from django.urls import include, path

from retainers.views import table_rolls

one_retainer = [
    path("attack/", table_rolls.attack, name="attack"),
    path("roll/", table_rolls.roll, name="roll"),
    path("conditions/new/", table_rolls.add_condition, name="add_condition"),
    path("conditions/end/", table_rolls.end_condition, name="end_condition"),
    path("spells/", table_rolls.prepare_spells, name="spells"),
    path("spells/cast/", table_rolls.cast_spell, name="cast_spell"),
    path("restore/", table_rolls.restore_attributes, name="restore_attributes"),
]

urlpatterns = [
    path("retainers/<uuid:retainer_id>/", include(one_retainer)),
    path("dice/", table_rolls.dice_box, name="dice_box"),
]
