from collections.abc import Callable
from uuid import UUID

from django.http import HttpResponse

from campaigns.acts import Draft
from campaigns.web.access import button_view, find, page_view
from campaigns.web.dispatch import View
from campaigns.web.filters import list_filter
from campaigns.web.form_views import row_form_view
from campaigns.web.rendering import Context, show_cached, show_dialog
from campaigns.web.request import ActRequest, MemberRequest
from retainers.actions import belongings, equipping, gear
from retainers.display import gear_pages
from retainers.forms.equipping import EquipForm
from retainers.forms.gear import HandOverForm, ItemForm, RecoverForm, SellForm
from retainers.models import Item, Ruling
from retainers.views.lookups import known_holder, own_holder, own_item


@page_view(players=True)
def stores(request: MemberRequest) -> HttpResponse:
    def build() -> Context:
        asked = list_filter(request, "everyone’s gear", gear_pages.SHOWS, gear_pages.SORTS)
        return {"title": "Gear", "list_filter": asked} | gear_pages.stores(request.member, asked)

    return show_cached(request, "gear/stores.html", build)


@page_view(players=True)
def gear_of(request: MemberRequest, holder_id: UUID) -> HttpResponse:
    def build() -> Context:
        panel = gear_pages.panel(request.member, known_holder(request, holder_id))
        return {"title": f"{panel.name}: gear", "panel": panel}

    return show_cached(request, "gear/gear.html", build)


@page_view(players=True)
def item_menu(request: MemberRequest, item_id: UUID) -> HttpResponse:
    item = own_item(request, item_id)
    return show_dialog(request, "gear/item_menu.html", {"title": str(item), "item": item})


def _item_button(action: Callable[[Draft, Item], None]) -> View:
    @button_view(players=True)
    def view(request: ActRequest, item_id: UUID) -> None:
        action(request.act, own_item(request, item_id))

    return view


def find_ruling(request: MemberRequest, pk: UUID) -> Ruling:
    return find(request, Ruling, pk, "retainer", "engagement")


take_up = _item_button(gear.take_up)
put_away = _item_button(gear.put_away)
use_up = _item_button(gear.use_up)
drop = _item_button(gear.drop)
equip = row_form_view(own_holder, EquipForm, equipping.equip, players=True)
hand_over = row_form_view(own_holder, HandOverForm, gear.hand_over, players=True)
edit_item = row_form_view(own_item, ItemForm, gear.edit, players=True)
sell = row_form_view(own_item, SellForm, equipping.sell, players=True)
recover = row_form_view(find_ruling, RecoverForm, belongings.recover)
