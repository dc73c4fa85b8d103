"""An expedition's outcome as a table: the same for the preview, the GM and the players."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import F
from django.db.models.functions import Coalesce
from django.shortcuts import get_object_or_404

from campaigns.models import Campaign
from retainers.models import Expedition, Participant
from rules.shares import show_share


class RecapRow(NamedTuple):
    """One person's outcome, formatted for display."""

    name: str
    is_employer: bool
    note: str = ""
    wages: str = ""
    upkeep: str = ""
    share: str = ""
    treasure: str = ""
    bonus: str = ""
    xp: str = ""
    level: str = ""
    paid: str = ""
    check: str = ""
    tone: str = ""
    employer: str = ""


def recap_row(campaign: Campaign, name: str, employer: str, row: Any) -> RecapRow:
    """`row` is a participant, or its public fields. A character is their own `employer`."""

    def show(amount: int) -> str:
        return campaign.system.coinage.show(amount) if amount else ""

    note = "" if row.died_on is None else f"died on day {row.died_on}"
    if note and row.to_kin:
        note += ", kin paid"
    treasure = show(row.coins)
    if row.in_kind:
        coins = f"{treasure} and\n" if row.coins > 0 else ""
        paying = f",\npaying in {show(-row.coins)}" if row.coins < 0 else ""
        treasure = f"{coins}{show(row.in_kind)} in kind{paying}"
    return RecapRow(
        name=name,
        employer=employer,
        is_employer=row.employer_id is not None,
        note=note,
        wages=show(row.wages + row.fee),
        upkeep=show(row.upkeep),
        share=show_share(row.share) if row.share else "",
        treasure=treasure,
        bonus=show(row.bonus),
        xp=f"{row.xp:,}" if row.xp else "",
        level=f"level {row.level}" if row.level else "",
    )


def with_headings(lines: Iterable[RecapRow]) -> list[RecapRow]:
    """With an empty line for the party, and for any employer who stayed at home."""
    table = []
    for employer, theirs in groupby(lines, lambda each: each.employer):
        first, *rest = theirs
        if not first.is_employer:
            table.append(RecapRow(f"{employer}’s retinue", is_employer=True))
        table += [first, *rest]
    return table


def find(campaign: Campaign, pk: UUID) -> Any:
    """An expedition's public fields, or 404."""
    return get_object_or_404(Expedition.of(campaign).public(), pk=pk)


def recap(campaign: Campaign, expedition: Any, for_gm: bool) -> dict[str, Any]:
    """Built from public fields. The GM's version adds the outcomes of the checks."""
    went = Participant.of(campaign).filter(expedition=expedition.id, went=True)
    went = went.order_by(
        Coalesce("engagement__employer__is_party", False),
        Coalesce("employer__rank", "engagement__employer__rank"),
        F("engagement__rank").asc(nulls_first=True),
    )
    rows, checks = list(went.public()), _checks(went) if for_gm else {}
    names = {
        (row.employer_id or row.retainer_id).hex: row.employer__name or row.retainer__name
        for row in rows
    }
    show = campaign.system.coinage.show
    lines = [
        recap_row(
            campaign,
            row.employer__name or row.retainer__name,
            row.employer__name or row.engagement__employer__name,
            row,
        )._replace(**checks.get(row.retainer_id, {}))
        for row in rows
    ]
    return {
        "title": expedition.name,
        "expedition": expedition,
        "began": campaign.calendar.date(expedition.began),
        "ended": expedition.ended is not None and campaign.calendar.date(expedition.ended),
        "coins": expedition.coins_counted or show(expedition.coins),
        "valuables": [
            (name, show(worth) if worth else "no price", taker and names.get(taker, "the party"))
            for name, worth, taker in expedition.valuables
        ],
        "foes": [f"{name} ({xp:,} XP)" for name, xp in expedition.foes],
        "amendments": [(campaign.calendar.date(day), told) for day, told in expedition.differences],
        "fund": show(expedition.to_the_fund),
        "lines": lines,
        "table": with_headings(lines),
        "with_checks": bool(checks),
    }


def _checks(went: Any) -> Mapping[object, dict[str, Any]]:
    rolled = went.exclude(roll=None).values_list("retainer", "roll__working")
    return {pk: {"check": working["label"], "tone": working["tone"]} for pk, working in rolled}
