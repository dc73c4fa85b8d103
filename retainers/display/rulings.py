"""Open rulings, made ready for a page."""

from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet

from campaigns.models import Campaign
from campaigns.web.links import link
from retainers.actions.ruling_causes import effects_of
from retainers.models import Ruling
from rules.terms import Terms

DAYS_IN_A_BONUS = 7
ROLLING = ("take_class", "make_check")
"""The effects that roll dice."""


class AnswerButton(NamedTuple):
    choice: int
    answer: str
    label: str
    is_gift: bool
    kills: bool


class OpenRuling(NamedTuple):
    """`amount` is the suggested sum, where one of the answers is a gift."""

    id: str
    name: str
    text: str
    sheet_url: str
    answer_url: str
    answer_alike_url: str
    buttons: tuple[AnswerButton, ...]
    owed: int
    amount: str
    takes_dice: bool
    succession_url: str
    casualties_url: str


def open_rulings(campaign: Campaign | UUID) -> QuerySet[Ruling]:
    """Those of an employer who is away wait for their return, if they can return."""
    waiting = Q(engagement__employer__away=True, engagement__employer__fate="")
    return Ruling.of(campaign).open().filter(~waiting)


def rolls(answers: list[dict[str, Any]]) -> bool:
    return any(effects_of(answers, effect) for effect in ROLLING)


def label(answer: dict[str, Any], owed: str, heads: int) -> str:
    """An answer in words, with the sum that it pays or the number that it kills."""
    if effects_of([answer], "pay_owed"):
        return f"{answer['label']} {owed}"
    if heads > 1 and effects_of([answer], "perish"):
        return f"{answer['label']}: 1 of {heads:,}"
    return str(answer["label"])


def _rows(campaign: Campaign, most: int | None) -> QuerySet[Ruling, Any]:
    return (
        open_rulings(campaign)
        .reverse()[:most]
        .values_list(
            *("id", "retainer", "retainer__name", "text", "answers", "topic", "engagement__leader"),
            *("engagement__owed", "engagement__wage", "engagement__per", "retainer__heads"),
        )
    )


def questions(campaign: Campaign, most: int | None = None) -> list[OpenRuling]:
    show = campaign.system.coinage.show
    found = []
    for pk, retainer, name, text, answers, topic, leader, owed, wage, per, heads in _rows(
        campaign, most
    ):
        buttons, amount = [], ""
        for choice, answer in enumerate(answers):
            gifts, kills = effects_of([answer], "gift"), bool(effects_of([answer], "perish"))
            words = label(answer, show(owed), heads)
            buttons.append(AnswerButton(choice, answer["label"], words, bool(gifts), kills))
            if gifts:
                amount = show(_suggested(campaign, gifts[0], Terms(wage, per)))
        may_lose_more = heads > 1 and any(button.kills for button in buttons)
        casualties = link("casualties", campaign, retainer) if may_lose_more else ""
        succession = link("succession", campaign, leader) if topic == "masterless" else ""
        urls = (
            link("retainer", campaign, retainer),
            link("answer", campaign, pk),
            link("answer_alike", campaign, pk),
        )
        extras = (rolls(answers), succession, casualties)
        found.append(OpenRuling(pk.hex, name, text, *urls, tuple(buttons), owed, amount, *extras))
    return found


def _suggested(campaign: Campaign, gift: dict[str, Any], terms: Terms) -> int:
    a_week = int(terms.daily_wage(campaign.calendar) * DAYS_IN_A_BONUS)
    return gift["amount"] or a_week or terms.wage or campaign.system.coinage.unit
