import re
from uuid import UUID

from django.http import HttpResponse

from campaigns.web.access import button_view, form_view
from campaigns.web.form_views import handle_form, row_form_view
from campaigns.web.request import ActRequest, MemberRequest
from retainers.actions import conditions, spells, table_rolls, wounds
from retainers.forms.conditions import ConditionForm, SpellsForm
from retainers.forms.table_rolls import AttackForm, DiceBoxForm, SheetCheckForm
from retainers.models import Retainer
from retainers.views.lookups import must_be_allowed, own_serving


def _alone(request: MemberRequest, retainer_id: UUID) -> list[Retainer]:
    return [own_serving(request, retainer_id)]


attack = row_form_view(own_serving, AttackForm, table_rolls.attack, players=True)
roll = row_form_view(_alone, SheetCheckForm, table_rolls.make_check, players=True)
add_condition = row_form_view(_alone, ConditionForm, conditions.tag, players=True)
prepare_spells = row_form_view(own_serving, SpellsForm, spells.prepare, players=True)


@form_view(players=True)
def dice_box(request: MemberRequest) -> HttpResponse | None:
    must_be_allowed(request)
    return handle_form(request, DiceBoxForm, table_rolls.roll_any)


@button_view(players=True)
def end_condition(request: ActRequest, retainer_id: UUID) -> None:
    conditions.end(request.act, own_serving(request, retainer_id), request.POST.get("name", ""))


@button_view(players=True)
def cast_spell(request: ActRequest, retainer_id: UUID) -> None:
    """Its button is named `cast` or `back`, and says the spell's level and then its name."""
    retainer, is_back = own_serving(request, retainer_id), "back" in request.POST
    level, _, name = request.POST.get("back" if is_back else "cast", "").partition(" ")
    number = int(level) if re.fullmatch("[1-9]", level) else 0
    spells.cast(request.act, retainer, number, name, is_back)


@button_view(players=True)
def restore_attributes(request: ActRequest, retainer_id: UUID) -> None:
    wounds.restore(request.act, own_serving(request, retainer_id))
