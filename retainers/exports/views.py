from collections.abc import Callable
from io import TextIOWrapper
from typing import IO
from uuid import UUID

from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render

from campaigns.models import Membership
from campaigns.snapshot import snapshot
from campaigns.web import showing
from campaigns.web.access import gm_page, member_page
from campaigns.web.downloads import download
from campaigns.web.request import TableRequest
from retainers import spreadsheets
from retainers.expeditions import recap
from retainers.exports import markdown, paper, people, sheets
from retainers.exports.forms import StretchForm


@member_page
def exports(request: TableRequest) -> HttpResponse:
    return showing.show_cached(request, "exports/exports.html", lambda: {"title": "In and out"})


def _csv(name: str, rows: Callable[[Membership], sheets.Rows]) -> Callable[..., HttpResponseBase]:
    def view(request: TableRequest) -> HttpResponseBase:
        def write(file: IO[bytes]) -> None:
            text = TextIOWrapper(file, "utf-8", newline="")
            with snapshot():
                spreadsheets.write(text, rows(request.member))
            text.detach()

        return download(request.campaign, f"{name}.csv", write)

    return view


roster_csv = member_page(_csv("roster", sheets.roster))
ledger_csv = member_page(_csv("ledger", sheets.ledger))
history_csv = gm_page(_csv("history", sheets.history))


def _on_paper(request: TableRequest, template: str, **context: object) -> HttpResponse:
    context |= {"campaign": request.campaign, "with_secrets": _with_secrets(request)}
    reply = render(request, template, context | {"member": request.member})
    reply["Cache-Control"] = showing.PRIVATE["Cache-Control"]
    return reply


def _with_secrets(request: TableRequest) -> bool:
    return request.member.is_gm and "for_players" not in request.GET


@member_page
def cards(request: TableRequest) -> HttpResponse:
    found = paper.cards(request.campaign, people.known_to(request.member), _with_secrets(request))
    return _on_paper(request, "exports/cards.html", title="Retainer cards", cards=found)


@member_page
def party_sheet(request: TableRequest) -> HttpResponse:
    sheet = paper.party(request.campaign, _with_secrets(request))
    return _on_paper(request, "exports/party.html", title="Party sheet", **sheet)


@member_page
def journal_markdown(request: TableRequest) -> HttpResponse:
    form = StretchForm(request)
    lines = markdown.journal(request.campaign, form.acts if form.is_valid() else ())
    context = {"title": "The journal as Markdown", "form": form, "pieces": markdown.pieces(lines)}
    return showing.show(request, "exports/markdown.html", context)


@member_page
def recap_markdown(request: TableRequest, expedition_id: UUID) -> HttpResponse:
    found = recap.find(request.campaign, expedition_id)
    pieces = markdown.pieces(markdown.expedition(request.campaign, found))
    context = {"title": f"{found.name} as Markdown", "pieces": pieces}
    return showing.show(request, "exports/markdown.html", context)
