"""The API's GET routes."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal
from uuid import UUID

from django.db.models import Q, Subquery
from django.http import Http404
from ninja import Query
from pydantic import BaseModel, Field

from campaigns.journal.entries import find_act
from campaigns.memberships import must_be_gm
from campaigns.models import Act, Place
from campaigns.web.access import find
from campaigns.web.filters import has_all
from exchange.exports import people
from retainers.display import statement
from retainers.display.player_pages import played_by
from retainers.display.rulings import ruling_cards
from retainers.models import Employer, Entry, Retainer, ScoreEvent
from retinue.api import replies
from retinue.api.access import ApiRequest
from retinue.api.replies import Money, Named, OfferedChoice, Page
from retinue.api.routing import get
from rules import limits
from rules.field_specs import FieldSpec
from rules.wording import fold_for_search

RowNumber = Annotated[int, Field(ge=0, le=2**62)]

STATUSES = {
    "serving": people.SERVING,
    "candidate": Q(status=Retainer.Status.CANDIDATE),
    "former": Q(engagement__isnull=False) & ~people.SERVING,
}


class Paging(BaseModel):
    limit: int = Field(50, ge=1, le=500)


class IdPaging(Paging):
    cursor: UUID | None = None


class NumberPaging(Paging):
    cursor: RowNumber | None = None

    def older(self) -> Q:
        return Q() if self.cursor is None else Q(id__lt=self.cursor)


def page_of(found: Sequence[Any], paging: Paging) -> dict[str, Any]:
    """`found` has one item more than was asked for, unless it is the last page."""
    last = found[paging.limit - 1].id if len(found) > paging.limit else None
    return {"items": found[: paging.limit], "next": last and str(last)}


def _options(field_specs: Iterable[FieldSpec]) -> list[replies.Option]:
    return [
        replies.Option(
            key=b.key, label=b.label, default=b.default, choices=[k for k, _ in b.choices]
        )
        for b in field_specs
    ]


@get("/campaign", replies.CampaignInfo)
def campaign(request: ApiRequest) -> replies.CampaignInfo:
    """The campaign that the token belongs to, and what its game offers."""
    table, system = request.campaign, request.campaign.system
    return replies.CampaignInfo(
        id=table.id,
        name=table.name,
        system=table.system_key,
        today=table.today,
        date=table.date,
        role=request.member.role,
        read_only=request.auth.read_only,
        places=[Named(id=each.id, name=each.name) for each in Place.of(table).public()],
        checks=[
            OfferedChoice(key=key, label=check.label, options=_options(check.field_specs))
            for key, check in system.every_check().items()
        ],
        causes=[
            OfferedChoice(key=f"{key}.{name}", label=reason.label)
            for key, track in system.scores.tracks.items()
            for name, reason in track.reasons.items()
        ],
        factors=_options(
            spec for key, track in system.scores.sums.items() for spec in track.pick_specs(key)
        ),
        moves=[OfferedChoice(key=key, label=move.label) for key, move in system.moves.items()],
        sources=[
            OfferedChoice(key=key, label=each.label)
            for key, each in system.recruiting.sources.items()
        ],
        jobs=[
            OfferedChoice(key=key, label=job.label) for key, job in system.recruiting.jobs.items()
        ],
    )


@get("/employers", Page[replies.Employer])
def employers(request: ApiRequest) -> Page[replies.Employer]:
    """The player characters, and last the party. A player gets the fund and their own purses."""
    table, same = request.campaign, replies.Employer.model_fields.keys() - {"purse", "was"}
    is_gm = request.member.is_gm
    played = [] if is_gm else played_by(request.member)
    items = [
        replies.Employer(
            **{name: getattr(each, name) for name in same},
            was=each.was_id,
            purse=Money.of(table.system.coinage, each.purse)
            if each.is_party or (table.tracks_purses and (is_gm or each.id in played))
            else None,
        )
        for each in Employer.of(table).party_last().public()
    ]
    return Page[replies.Employer](items=items, next=None)


def _retainers(request: ApiRequest, which: Q, most: int) -> list[replies.Retainer]:
    known = Q() if request.member.is_gm else people.known_to(request.member) | STATUSES["candidate"]
    found = people.people(request.campaign, known & which, request.member.is_gm, most)
    return [replies.retainer(request.campaign, person) for person in found]


class RetainerSearch(IdPaging):
    status: Literal["serving", "candidate", "former"] = "serving"
    name: str = Field("", max_length=limits.NAME, description="Part of it, in any case.")


@get("/retainers", Page[replies.Retainer])
def roster(request: ApiRequest, search: Query[RetainerSearch]) -> Page[replies.Retainer]:
    """In the order in which they were added. A player gets their own, and revealed candidates."""
    which = STATUSES[search.status]
    if words := fold_for_search(search.name).split():
        names = Retainer.of(request.campaign).filter(which).values_list("id", "name")
        which &= Q(id__in=[pk for pk, name in names if has_all(words, fold_for_search(name))])
    if search.cursor:
        last = Retainer.with_voided.filter(campaign=request.campaign, pk=search.cursor)
        which &= Q(rank__gt=Subquery(last.values("rank")))
    return Page[replies.Retainer](**page_of(_retainers(request, which, search.limit + 1), search))


@get("/retainers/{uuid:retainer_id}", replies.Retainer)
def retainer(request: ApiRequest, retainer_id: UUID) -> replies.Retainer:
    for found in _retainers(request, Q(pk=retainer_id), 1):
        return found
    raise Http404


@get("/retainers/{uuid:retainer_id}/history", Page[replies.ScoreEvent])
def history(
    request: ApiRequest, retainer_id: UUID, paging: Query[NumberPaging]
) -> Page[replies.ScoreEvent]:
    """Of loyalty and any other score, the latest first. For a GM."""
    must_be_gm(request.member)
    events = ScoreEvent.objects.filter(retainer=find(request, Retainer, retainer_id))
    events = events.not_undone().filter(paging.older()).order_by("-id")
    rows = events.values(*replies.ScoreEvent.model_fields)[: paging.limit + 1]
    return Page[replies.ScoreEvent](**page_of([replies.ScoreEvent(**row) for row in rows], paging))


@get("/ledger", Page[replies.LedgerRow])
def ledger(request: ApiRequest, paging: Query[NumberPaging]) -> Page[replies.LedgerRow]:
    """The latest first. A player gets the rows of their own characters."""
    whose = None if request.member.is_gm else played_by(request.member)
    entries = Entry.of(request.campaign).filter(paging.older())
    found = statement.latest(entries, whose, 0, paging.limit + 1)
    rows = [replies.ledger_row(request.campaign.system.coinage, entry) for entry in found]
    return Page[replies.LedgerRow](**page_of(rows, paging))


@get("/journal", Page[replies.JournalAct])
def journal(request: ApiRequest, paging: Query[IdPaging]) -> Page[replies.JournalAct]:
    """The latest first. A player gets what happened in plain sight."""
    acts, is_gm = Act.of(request.campaign), request.member.is_gm
    if paging.cursor:
        acts = acts.filter(number__lt=find_act(request.member, paging.cursor).number)
    columns = ("id", "day", "actor", "story", "undone", "rolled")
    rows = acts.values_list(*columns, named=True) if is_gm else acts.public()
    return Page[replies.JournalAct](
        **page_of(replies.journal_acts(list(rows[: paging.limit + 1]), is_gm), paging)
    )


@get("/rulings", Page[replies.PendingRuling])
def rulings(request: ApiRequest) -> Page[replies.PendingRuling]:
    """What needs a ruling, the latest first. For a GM."""
    must_be_gm(request.member)
    items = [
        replies.PendingRuling(
            id=UUID(each.id),
            subject=each.name,
            retainer=each.retainer,
            text=each.text,
            answers=[button.label for button in each.buttons],
            rolls={roll.key: roll.chance for roll in each.request.rolls} if each.request else {},
        )
        for each in ruling_cards(request.campaign)
    ]
    return Page[replies.PendingRuling](items=items, next=None)
