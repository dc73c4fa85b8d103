"""What the API answers with. Amounts are whole numbers of the smallest coin, with their text."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, Any, Generic, TypeVar
from uuid import UUID

from django.urls import reverse
from pydantic import BeforeValidator, Field

from campaigns.models import Act, Campaign, Membership, Roll
from exchange.exports.people import ExportedPerson
from retainers.display import statement
from retainers.display.items import load_of
from retainers.models.items import stack_of
from retainers.models.retainers import spells_of, terms_from_json
from rules.capabilities.equipment import Load
from rules.frozen_model import FrozenModel
from rules.money import Coinage
from rules.system import System
from rules.terms import Terms

T = TypeVar("T")
MOST_LEDGER_ROWS = 1_000


class Error(FrozenModel):
    error: str
    field: str = Field("", description="The input at fault, if one is.")
    can_overrule: bool = Field(False, description="Whether a GM can send it again with `overrule`.")


class Page(FrozenModel, Generic[T]):
    items: list[T]
    next: str | None = Field(description="Send it as `cursor` for the next page.")


class Money(FrozenModel):
    minor: int
    text: str

    @classmethod
    def of(cls, coinage: Coinage, amount: int) -> "Money":
        return cls(minor=amount, text=coinage.show(amount))


class Named(FrozenModel):
    id: UUID
    name: str


class Option(FrozenModel):
    key: str
    label: str
    default: bool | int | str
    choices: list[int | str]


class OfferedChoice(FrozenModel):
    key: str
    label: str
    options: list[Option] = Field(default_factory=list)


class CampaignInfo(FrozenModel):
    id: UUID
    name: str
    system: str
    today: int
    date: str
    role: str
    read_only: bool
    places: list[Named]
    checks: list[OfferedChoice] = Field(description="With the hiring roll, in a game that has one.")
    causes: list[OfferedChoice] = Field(description="The rulebook’s reasons for a shift.")
    factors: list[Option] = Field(description="What a GM can pick, for a score that is a sum.")
    moves: list[OfferedChoice] = Field(description="What this game alone does to a retainer.")
    sources: list[OfferedChoice] = Field(description="The ways to look for candidates.")
    jobs: list[OfferedChoice] = Field(description="What a search can look for.")


Arms = Annotated[
    str,
    BeforeValidator(lambda arms: reverse("arms", args=[arms]) if isinstance(arms, int) else arms),
    Field(description="The path of their coat of arms, an SVG picture."),
]


class Employer(FrozenModel):
    id: UUID
    name: str
    arms: Arms
    is_party: bool
    away: bool
    fate: str
    was: UUID | None = Field(description="The retainer that they were before stepping up.")
    sheet: dict[str, Any]
    purse: Money | None = Field(description="The party fund, or a purse if those are tracked.")


class PayTerms(FrozenModel):
    wage: Money
    per: str
    share: str
    upkeep: Money


class Service(FrozenModel):
    id: UUID
    employer: Named
    began: int
    ended: int | None
    owed: Money


class Secrets(FrozenModel):
    scores: dict[str, int]
    picks: dict[str, dict[str, str]] = Field(description="The factors picked, by score.")
    counted: dict[str, dict[str, tuple[str, int]]] = Field(
        description="The lines of each score that is a sum. The rest of the score is its shifts."
    )
    gm_notes: str
    goal: str
    fear: str
    tie: str


class Item(FrozenModel):
    id: UUID
    name: str
    count: int
    weight: int | float = Field(description="Of each, in the game’s unit.")
    in_use: bool = Field(description="Worn or wielded.")
    traits: dict[str, Any] = Field(description="What it does: its `sort`, `damage` and so on.")
    lender: UUID | None
    found_on: UUID | None = Field(description="The expedition, for loot.")


class Holdings(FrozenModel):
    items: list[Item]
    load: int | float | None = Field(description="A head’s, in the game’s unit, if it is counted.")
    movement: int | None = Field(description="In the game’s unit, if it gives a rate.")


def _number(exact: Fraction) -> int | float:
    return int(exact) if exact.denominator == 1 else float(exact)


def holdings(system: System, held: Sequence[Any], load: Load | None) -> Holdings:
    stacks = [stack_of(system.equipment, row) for row in held]
    items = [
        Item(
            **{name: getattr(row, name) for name in ("id", "name", "count", "in_use")},
            weight=_number(stack.weight),
            traits=stack.traits.as_json(),
            lender=row.lender_id,
            found_on=row.found_on_id,
        )
        for row, stack in zip(held, stacks, strict=True)
    ]
    return Holdings(
        items=items,
        load=_number(load.carried) if load else None,
        movement=load.movement if load else None,
    )


class Retainer(Holdings):
    id: UUID
    name: str
    arms: Arms
    kind: str
    status: str
    title: str
    heads: int
    arrives: int | None = Field(description="The day, if it was later than their search.")
    hp: int
    hp_max: int
    conditions: list[tuple[str, int]] = Field(description="Each with its turns left, or 0.")
    spells: list[tuple[int, str, bool]] = Field(description="Each slot’s level, name and tick.")
    sheet: dict[str, Any]
    ac: int | None = Field(description="As the campaign shows it. Null in a game with none.")
    gear: str = Field(description="The items as one text.")
    notes: str
    shown_score: str = Field(description="As much of their scores as players are told.")
    terms: PayTerms = Field(description="For a candidate, what they ask.")
    service: Service | None = Field(description="Their latest. Null for a candidate.")
    secrets: Secrets | None = Field(description="Null for a player.")


def retainer(campaign: Campaign, person: ExportedPerson) -> Retainer:
    row, served, coinage = person.retainer, person.engagement, campaign.system.coinage
    profile = campaign.system.sheets.retainer_profile(row.sheet, row.kind)
    armour_class = campaign.system.sheets.armour_class
    load = load_of(campaign.system, row, person.items)
    return Retainer(
        **{name: getattr(row, name) for name in Retainer.model_fields if name in row._fields}
        | {"spells": spells_of(campaign.system, row)},
        title=profile.title,
        ac=armour_class.shown(row.sheet) if armour_class else None,
        gear=person.gear,
        **dict(holdings(campaign.system, person.items, load)),
        hp_max=profile.hp_max,
        terms=_pay(coinage, person.terms if served else terms_from_json(row.asks)),
        service=served
        and Service(
            id=served.id,
            employer=Named(id=served.employer_id, name=person.employer),
            began=served.began,
            ended=served.ended,
            owed=Money.of(coinage, served.owed),
        ),
        secrets=person.secrets
        and Secrets(**{name: getattr(person.secrets, name) for name in Secrets.model_fields}),
    )


def _pay(coinage: Coinage, terms: Terms) -> PayTerms:
    wage, upkeep = Money.of(coinage, terms.wage), Money.of(coinage, terms.upkeep)
    return PayTerms(wage=wage, per=terms.per, share=str(terms.share), upkeep=upkeep)


class ScoreEvent(FrozenModel):
    id: int
    day: int
    track: str = Field(description="Empty for the roll of a check that belongs to no score.")
    opening: bool
    change: int
    score: int | None
    reason: str


class LedgerRow(FrozenModel):
    id: int
    day: int
    kind: str
    source: str
    target: str
    amount: Money
    memo: str
    employer_id: UUID
    retainer_id: UUID | None
    undone: bool


def ledger_row(coinage: Coinage, entry: Any) -> LedgerRow:
    source, target = statement.sides(entry)
    same = ("id", "day", "kind", "memo", "employer_id", "retainer_id")
    return LedgerRow(
        **{name: getattr(entry, name) for name in same},
        source=source,
        target=target,
        amount=Money.of(coinage, entry.amount),
        undone=entry.act__undone,
    )


class RollInfo(FrozenModel):
    id: UUID
    title: str
    outcome: str
    label: str
    dice: list[int | str]
    reading: str
    odds: dict[str, str]


class JournalAct(FrozenModel):
    """An act of the journal. A player gets its public lines, and no rolls."""

    id: UUID
    day: int
    actor: str
    lines: list[str]
    undone: bool
    rolls: list[RollInfo]


def journal_acts(acts: Sequence[Any], for_gm: bool) -> list[JournalAct]:
    """`acts` are rows, or for a player their public fields."""
    rolls = defaultdict(list)
    if rolling := [act.id for act in acts if for_gm and act.rolled]:
        made = Roll.with_voided.filter(act__in=rolling).order_by("rank")
        for pk, act_id, title, working in made.values_list("id", "act", "title", "working"):
            odds = {outcome: odds for outcome, *_, odds in working["chances"]}
            said = {name: working[name] for name in ("outcome", "label", "reading")}
            dice = [face for _, face, _ in working["dice"]]
            rolls[act_id].append(RollInfo(id=pk, title=title, dice=dice, odds=odds, **said))
    return [
        JournalAct(
            id=act.id,
            day=act.day,
            actor=act.actor,
            lines=act.story if for_gm else act.public_story,
            undone=act.undone,
            rolls=rolls[act.id],
        )
        for act in acts
    ]


class PendingRuling(FrozenModel):
    id: UUID
    subject: str
    retainer: str | None
    text: str
    answers: list[str]
    rolls: dict[str, str] = Field(description="For a request: each fitting roll, with its odds.")


class ActResult(FrozenModel):
    act: JournalAct | None = Field(description="Null if there was nothing to change.")
    employers: list[UUID] = Field(default_factory=list, description="Those that it added.")
    retainers: list[UUID] = Field(default_factory=list, description="Those that it added.")
    entries: list[UUID] = Field(default_factory=list, description="Those that it wrote.")
    expeditions: list[UUID] = Field(default_factory=list, description="Those that it added.")
    places: list[UUID] = Field(default_factory=list, description="Those that it added.")
    clocks: list[UUID] = Field(default_factory=list, description="Those that it added.")
    ledger: list[LedgerRow] = Field(
        default_factory=list, description=f"The first {MOST_LEDGER_ROWS:,} rows that it posted."
    )


def done(member: Membership, act: Act | None) -> ActResult:
    """From the stored act alone, so that a repeated request gets the same answer."""
    if not act:
        return ActResult(act=None)
    added, coinage = act.footprint.get("added", {}), member.campaign.system.coinage
    posted = statement.of_act(act.id, most=MOST_LEDGER_ROWS)
    return ActResult(
        act=journal_acts([act], member.is_gm)[0],
        employers=added.get("retainers.Employer", []) if member.is_gm else [],
        retainers=added.get("retainers.Retainer", []) if member.is_gm else [],
        entries=added.get("retainers.WrittenEntry", []),
        expeditions=added.get("retainers.Expedition", []),
        places=added.get("campaigns.Place", []),
        clocks=added.get("campaigns.Clock", []) if member.is_gm else [],
        ledger=[ledger_row(coinage, entry) for entry in posted],
    )
