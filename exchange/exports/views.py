import json
from uuid import UUID

from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils.text import slugify

from campaigns.jobs.starting import RequestBudget, TooLongForARequest
from campaigns.web import rendering
from campaigns.web.access import page_view
from campaigns.web.downloads import attachment
from campaigns.web.request import MemberRequest
from exchange.exports import downloads, foundry, markdown, people, printing
from exchange.exports.forms import JournalRangeForm
from expeditions import recap


@page_view(players=True)
def exports(request: MemberRequest) -> HttpResponse:
    return rendering.show_cached(request, "exports/exports.html", lambda: {"title": "In and out"})


@page_view()
def campaign_json(request: MemberRequest) -> HttpResponseBase:
    return downloads.send(request, "campaign.json")


@page_view(players=True)
def roster_csv(request: MemberRequest) -> HttpResponseBase:
    return downloads.send(request, "roster.csv")


@page_view(players=True)
def ledger_csv(request: MemberRequest) -> HttpResponseBase:
    return downloads.send(request, "ledger.csv")


@page_view()
def history_csv(request: MemberRequest) -> HttpResponseBase:
    return downloads.send(request, "history.csv")


@page_view(players=True)
def foundry_actor(request: MemberRequest, retainer_id: UUID) -> HttpResponseBase:
    actor = foundry.actor_for(request.member, retainer_id)
    name = slugify(actor["name"], allow_unicode=True)[:60] or "retainer"
    text = json.dumps(actor, ensure_ascii=False, indent=2)
    return attachment(f"fvtt-Actor-{name}.json", lambda file: file.write(text.encode()))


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
def journal_markdown(request: MemberRequest) -> HttpResponseBase:
    """A stretch that is too long to paste into a chat comes as a file."""
    form, pieces = JournalRangeForm(request), []
    if form.is_valid():
        lines = markdown.journal(request.campaign, progress=RequestBudget(), **form.cleaned_data)
        try:
            pieces = markdown.split_into_messages(lines)
        except TooLongForARequest:
            return downloads.send_later(request, "journal.md", **form.cleaned_data)
    context = {"title": "The journal as Markdown", "form": form, "pieces": pieces}
    return rendering.show(request, "exports/markdown.html", context)


@page_view(players=True)
def recap_markdown(request: MemberRequest, expedition_id: UUID) -> HttpResponse:
    found = recap.find(request.campaign, expedition_id)
    pieces = markdown.split_into_messages(markdown.expedition(request.campaign, found))
    context = {"title": f"{found.name} as Markdown", "pieces": pieces}
    return rendering.show(request, "exports/markdown.html", context)
