"""Open rulings, made ready for a page."""

from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from campaigns.models import Campaign
from campaigns.prepared import prepared
from campaigns.web.links import link
from retainers.models import Ruling
from rules.terms import Terms

DAYS_IN_A_BONUS = 7
ROLLING = ("take_class", "make_check")
"""The effects that roll dice."""


class Button(NamedTuple):
    choice: int
    answer: str
    label: str
    is_gift: bool


class Question(NamedTuple):
    """`amount` is the suggested sum, where one of the answers is a gift."""

    id: str
    name: str
    text: str
    sheet_url: str
    answer_url: str
    answer_alike_url: str
    buttons: tuple[Button, ...]
    owed: int
    amount: str
    takes_dice: bool
    succession_url: str


def open_rulings(campaign: Campaign | UUID) -> QuerySet[Ruling]:
    """Those of an employer who is away wait for their return."""
    return Ruling.of(campaign).filter(open=True, engagement__employer__away=False)


@prepared
def _rows(campaign: UUID, *, most: int | None) -> QuerySet[Ruling, Any]:
    return (
        open_rulings(campaign)
        .reverse()[:most]
        .values_list(
            *("id", "retainer", "retainer__name", "text", "answers", "topic", "engagement__leader"),
            *("engagement__owed", "engagement__wage", "engagement__per"),
        )
    )


def questions(campaign: Campaign, most: int | None = None) -> list[Question]:
    show = campaign.system.coinage.show
    found = []
    for pk, retainer, name, text, answers, topic, leader, owed, wage, per in _rows(
        campaign.id, most=most
    ):
        buttons, amount = [], ""
        for choice, answer in enumerate(answers):
            effects = {effect["do"]: effect for effect in answer["effects"]}
            suffix = f" {show(owed)}" if "pay_owed" in effects else ""
            label = answer["label"]
            buttons.append(Button(choice, label, label + suffix, "gift" in effects))
            if "gift" in effects:
                amount = show(_suggested(campaign, effects["gift"], Terms(wage, per)))
        rolls = any(effect["do"] in ROLLING for answer in answers for effect in answer["effects"])
        succession = link("succession", campaign, leader) if topic == "masterless" else ""
        urls = (
            link("retainer", campaign, retainer),
            link("answer", campaign, pk),
            link("answer_alike", campaign, pk),
        )
        found.append(
            Question(pk.hex, name, text, *urls, tuple(buttons), owed, amount, rolls, succession)
        )
    return found


def _suggested(campaign: Campaign, gift: dict[str, Any], terms: Terms) -> int:
    a_week = int(terms.daily_wage(campaign.calendar) * DAYS_IN_A_BONUS)
    return gift["amount"] or a_week or terms.wage or campaign.system.coinage.unit
