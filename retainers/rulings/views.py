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


@gm_page
def rulings(request: TableRequest) -> HttpResponse:
    def build() -> Context:
        found = sorted(listing.questions(request.campaign), key=lambda question: question.text)
        groups = [list(alike) for _, alike in groupby(found, lambda question: question.text)]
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
    """Answer this ruling and every other that asks the same."""
    ruling = find(request, Ruling, ruling_id, "retainer", "engagement")
    others = listing.open_rulings(request.campaign).filter(text=ruling.text).exclude(pk=ruling.pk)
    alike = [each for each in others.select_related("engagement") if each.answers == ruling.answers]
    return ask(request, AnswerForm, actions.answer, [ruling, *alike])
