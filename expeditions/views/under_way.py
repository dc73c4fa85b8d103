"""What is done on an expedition while it is under way."""

from uuid import UUID

from django.http import HttpResponse

from campaigns.web.access import button_view, form_view
from campaigns.web.form_views import handle_form, row_form_view
from campaigns.web.request import ActRequest, MemberRequest
from expeditions.actions import food, loot, marching, morale, setting_out, turns
from expeditions.forms import under_way as forms
from expeditions.forms.set_out import RegroupForm
from expeditions.views import lookups
from expeditions.views.lookups import find_under_way, named_id
from retainers.actions import party_rulings
from retainers.forms.loyalty import CheckForm
from retainers.views.lookups import must_be_allowed

regroup = row_form_view(find_under_way, RegroupForm, setting_out.regroup)
pass_turns = row_form_view(find_under_way, forms.TurnsForm, turns.pass_turns)
light = row_form_view(find_under_way, forms.LightForm, turns.light)
add_loot = row_form_view(find_under_way, forms.LootForm, loot.add)
strike_foe = row_form_view(find_under_way, forms.FoeForm, loot.strike_foe)


@form_view()
def check(request: MemberRequest, expedition_id: UUID) -> HttpResponse | None:
    """Everyone present on one expedition."""
    fit = lookups.fit_to_check(find_under_way(request, expedition_id))
    return handle_form(request, CheckForm, party_rulings.check_together, fit)


@form_view(players=True)
def march(request: MemberRequest, expedition_id: UUID) -> HttpResponse | None:
    must_be_allowed(request)
    expedition = find_under_way(request, expedition_id)
    person = lookups.own_person(request, expedition, named_id(request, "who"))
    return handle_form(request, forms.MarchForm, marching.march, expedition, person)


@form_view(players=True)
def movement(request: MemberRequest, employer_id: UUID) -> HttpResponse | None:
    character = lookups.own_character(request, employer_id)
    return handle_form(request, forms.MovementForm, marching.set_movement, character)


@button_view()
def down(request: ActRequest, expedition_id: UUID) -> None:
    expedition = find_under_way(request, expedition_id)
    person = lookups.own_person(request, expedition, named_id(request, "who"))
    morale.set_down(request.act, expedition, person, "up" not in request.GET)


@button_view()
def put_out(request: ActRequest, expedition_id: UUID) -> None:
    turns.put_out(request.act, find_under_way(request, expedition_id))


@button_view()
def count_food(request: ActRequest, expedition_id: UUID) -> None:
    food.count_food(request.act, find_under_way(request, expedition_id), "stop" not in request.POST)


@form_view()
def move_loot(request: MemberRequest, expedition_id: UUID) -> HttpResponse | None:
    expedition = find_under_way(request, expedition_id)
    item = lookups.find_loot(request, expedition, named_id(request, "item"))
    return handle_form(request, forms.FindForm, loot.carry, expedition, item)
