from itertools import groupby
from uuid import UUID

from django.http import HttpResponse

from campaigns.web.access import find, gm_form, gm_page
from campaigns.web.asking import ask
from campaigns.web.request import TableRequest
from campaigns.web.showing import Context, show_cached
from retainers.models import Ruling
from retainers.rulings import actions, listing
from retainers.rulings.forms import AnswerForm


def _asked(question: listing.Question) -> tuple[str, ...]:
    return question.text, *(button.answer for button in question.buttons)


def _labels(ruling: Ruling) -> list[str]:
    return [answer["label"] for answer in ruling.answers]


@gm_page
def rulings(request: TableRequest) -> HttpResponse:
    def build() -> Context:
        found = sorted(listing.questions(request.campaign), key=_asked)
        groups = [list(alike) for _, alike in groupby(found, _asked)]
        return {
            "title": "Needs a ruling",
            "groups": [(alike, sum(question.owed for question in alike)) for alike in groups],
        }

    return show_cached(request, "rulings/rulings.html", build)


@gm_form
def answer(request: TableRequest, ruling_id: UUID) -> HttpResponse | None:
    ruling = find(request, Ruling, ruling_id, "retainer", "engagement")
    return ask(request, AnswerForm, actions.answer, [ruling])


@gm_form
def answer_alike(request: TableRequest, ruling_id: UUID) -> HttpResponse | None:
    """Answer this ruling and those others that ask the same and were on the page with it."""
    ruling = find(request, Ruling, ruling_id, "retainer", "engagement")
    others = listing.open_rulings(request.campaign).filter(text=ruling.text).exclude(pk=ruling.pk)
    alike = [e for e in others.select_related("engagement") if _labels(e) == _labels(ruling)]
    if shown := request.POST.get("shown"):
        alike = [each for each in alike if each.id.hex in shown]
    return ask(request, AnswerForm, actions.answer, [ruling, *alike])
