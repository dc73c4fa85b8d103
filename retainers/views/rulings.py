from itertools import groupby
from uuid import UUID

from django.http import HttpResponse

from campaigns.web.access import find, form_view, page_view
from campaigns.web.form_views import handle_form
from campaigns.web.rendering import Context, show_cached
from campaigns.web.request import MemberRequest
from retainers.actions import answers
from retainers.display.rulings import OpenRuling, open_rulings, ruling_cards
from retainers.forms.rulings import AnswerForm
from retainers.models import Ruling


def _asked(question: OpenRuling) -> tuple[str, ...]:
    """A request is answered by itself."""
    return (
        question.id if question.request else "",
        question.text,
        *(button.answer for button in question.buttons),
    )


def _labels(ruling: Ruling) -> list[str]:
    return [answer["label"] for answer in ruling.answers]


@page_view()
def rulings(request: MemberRequest) -> HttpResponse:
    def build() -> Context:
        found = sorted(ruling_cards(request.campaign), key=_asked)
        groups = [list(alike) for _, alike in groupby(found, _asked)]
        return {
            "title": "Needs a ruling",
            "groups": [(alike, sum(question.owed for question in alike)) for alike in groups],
        }

    return show_cached(request, "rulings/rulings.html", build)


@form_view()
def answer(request: MemberRequest, ruling_id: UUID) -> HttpResponse | None:
    ruling = find(request, Ruling, ruling_id, "retainer", "engagement")
    return handle_form(request, AnswerForm, answers.answer, [ruling])


@form_view()
def answer_alike(request: MemberRequest, ruling_id: UUID) -> HttpResponse | None:
    """Answer this ruling and those others that ask the same and were on the page with it."""
    ruling = find(request, Ruling, ruling_id, "retainer", "engagement")
    others = open_rulings(request.campaign).filter(text=ruling.text).exclude(pk=ruling.pk)
    others = others.none() if ruling.request else others.filter(request="")
    alike = [e for e in others.select_related("engagement") if _labels(e) == _labels(ruling)]
    if shown := request.POST.get("shown"):
        alike = [each for each in alike if each.id.hex in shown]
    return handle_form(request, AnswerForm, answers.answer, [ruling, *alike])
