from collections.abc import Callable
from io import TextIOWrapper
from typing import IO
from uuid import UUID

from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render

from campaigns.models import Membership
from campaigns.snapshot import snapshot
from campaigns.web import rendering
from campaigns.web.access import page_view
from campaigns.web.downloads import download
from campaigns.web.request import MemberRequest
from exchange import spreadsheets
from exchange.exports import csv_rows, markdown, people, printing
from exchange.exports.forms import JournalRangeForm
from expeditions import recap


@page_view(players=True)
def exports(request: MemberRequest) -> HttpResponse:
    return rendering.show_cached(request, "exports/exports.html", lambda: {"title": "In and out"})


def _csv(name: str, rows: Callable[[Membership], csv_rows.Rows]) -> Callable[..., HttpResponseBase]:
    def view(request: MemberRequest) -> HttpResponseBase:
        def write(file: IO[bytes]) -> None:
            text = TextIOWrapper(file, "utf-8", newline="")
            with snapshot():
                spreadsheets.write(text, rows(request.member))
            text.detach()

        return download(request.campaign, f"{name}.csv", write)

    return view


roster_csv = page_view(players=True)(_csv("roster", csv_rows.roster))
ledger_csv = page_view(players=True)(_csv("ledger", csv_rows.ledger))
history_csv = page_view()(_csv("history", csv_rows.history))


def _on_paper(request: MemberRequest, template: str, **context: object) -> HttpResponse:
    context |= {"campaign": request.campaign, "with_secrets": _with_secrets(request)}
    reply = render(request, template, context | {"member": request.member})
    reply["Cache-Control"] = rendering.PRIVATE["Cache-Control"]
    return reply


def _with_secrets(request: MemberRequest) -> bool:
    return request.member.is_gm and "for_players" not in request.GET


@page_view(players=True)
def cards(request: MemberRequest) -> HttpResponse:
    found = printing.cards(
        request.campaign, people.known_to(request.member), _with_secrets(request)
    )
    return _on_paper(request, "exports/cards.html", title="Retainer cards", cards=found)


@page_view(players=True)
def party_sheet(request: MemberRequest) -> HttpResponse:
    sheet = printing.party(request.campaign, _with_secrets(request))
    return _on_paper(request, "exports/party.html", title="Party sheet", **sheet)


@page_view(players=True)
def journal_markdown(request: MemberRequest) -> HttpResponse:
    form = JournalRangeForm(request)
    lines = markdown.journal(request.campaign, form.acts if form.is_valid() else ())
    context = {
        "title": "The journal as Markdown",
        "form": form,
        "pieces": markdown.split_into_messages(lines),
    }
    return rendering.show(request, "exports/markdown.html", context)


@page_view(players=True)
def recap_markdown(request: MemberRequest, expedition_id: UUID) -> HttpResponse:
    found = recap.find(request.campaign, expedition_id)
    pieces = markdown.split_into_messages(markdown.expedition(request.campaign, found))
    context = {"title": f"{found.name} as Markdown", "pieces": pieces}
    return rendering.show(request, "exports/markdown.html", context)
