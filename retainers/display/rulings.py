"""Open rulings, made ready for a page."""

from collections.abc import Iterator
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet

from campaigns.models import Campaign
from campaigns.web.links import link
from retainers.actions.ruling_causes import effects_of
from retainers.display.requests import RequestOptions, options_by_id
from retainers.models import Ruling
from rules.terms import Terms

DAYS_IN_A_BONUS = 7
ROLLING = ("take_class", "make_check")
"""The effects that roll dice."""


class AnswerButton(NamedTuple):
    """The button for one answer to a ruling."""

    choice: int
    answer: str
    label: str
    is_gift: bool
    kills: bool


class OpenRuling(NamedTuple):
    """One open ruling. `amount` is the suggested sum, where one of the answers is a gift."""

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
    dice_links: tuple[tuple[str, str], ...]
    """For a whole expedition: the label and the form of each check, with a box for each person."""
    succession_url: str
    casualties_url: str
    recover_url: str
    retainer: str | None
    asker: str | None
    request: RequestOptions | None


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


_COLUMNS = (
    *("id", "text", "answers", "topic", "request", "asker__user__username"),
    *("retainer", "retainer__name", "retainer__heads", "employer__name"),
    *("expedition", "expedition__name", "place", "place__name"),
    *("engagement__leader", "engagement__owed", "engagement__wage", "engagement__per"),
)


def ruling_cards(campaign: Campaign, most: int | None = None) -> list[OpenRuling]:
    """The latest first."""
    rows = open_rulings(campaign).reverse().values_list(*_COLUMNS, named=True)
    shown = list(rows[:most])
    requests = options_by_id(campaign, [row.id for row in shown if row.request])
    return [_question(campaign, row, requests.get(row.id)) for row in shown]


def _question(campaign: Campaign, row: Any, request: RequestOptions | None) -> OpenRuling:
    show = campaign.system.coinage.show
    owed, heads = row.engagement__owed or 0, row.retainer__heads or 1
    buttons, amount = [], ""
    for choice, answer in enumerate(row.answers):
        gifts, kills = effects_of([answer], "gift"), bool(effects_of([answer], "perish"))
        words = label(answer, show(owed), heads)
        buttons.append(AnswerButton(choice, answer["label"], words, bool(gifts), kills))
        if gifts:
            terms = Terms(row.engagement__wage, row.engagement__per)
            amount = show(_suggested(campaign, gifts[0], terms))
    name, url = _subject(campaign, row)
    is_masterless = row.topic == "masterless"
    may_lose_more = heads > 1 and any(button.kills for button in buttons)
    return OpenRuling(
        id=row.id.hex,
        name=name,
        text=row.text,
        sheet_url=url,
        answer_url=link("answer", campaign, row.id),
        answer_alike_url=link("answer_alike", campaign, row.id),
        buttons=tuple(buttons),
        owed=owed,
        amount=amount,
        takes_dice=rolls(row.answers) and not row.expedition,
        dice_links=tuple(_dice_links(campaign, row)),
        succession_url=link("succession", campaign, row.engagement__leader)
        if is_masterless
        else "",
        casualties_url=link("casualties", campaign, row.retainer) if may_lose_more else "",
        recover_url=link("recover", campaign, row.id) if effects_of(row.answers, "recover") else "",
        retainer=row.retainer__name,
        asker=row.asker__user__username,
        request=request,
    )


def _dice_links(campaign: Campaign, row: Any) -> Iterator[tuple[str, str]]:
    for effect in effects_of(row.answers, "make_check") if row.expedition else ():
        if check := campaign.system.scores.checks.get(effect["check"]):
            form = link("check_expedition", campaign, row.expedition)
            yield f"{check.label}, with real dice…", f"{form}?check={check.key}"


def _subject(campaign: Campaign, row: Any) -> tuple[str, str]:
    """The name of `Ruling.subject`, and its page."""
    if row.retainer:
        return row.employer__name or row.retainer__name, link("retainer", campaign, row.retainer)
    if row.employer__name:
        return row.employer__name, link("roster", campaign)
    if row.expedition:
        return row.expedition__name, link("expedition", campaign, row.expedition)
    if row.place:
        return row.place__name, link("hiring_in", campaign, row.place)
    return campaign.name, link("roster", campaign)


def _suggested(campaign: Campaign, gift: dict[str, Any], terms: Terms) -> int:
    a_week = int(terms.daily_wage(campaign.calendar) * DAYS_IN_A_BONUS)
    return gift["amount"] or a_week or terms.wage or campaign.system.coinage.unit
