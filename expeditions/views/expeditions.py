from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.web.access import find, form_view, page_view
from campaigns.web.form_views import handle_form
from campaigns.web.paging import neighbours, page_number
from campaigns.web.rendering import Context, show, show_cached, shown_revision
from campaigns.web.request import MemberRequest
from expeditions import recap
from expeditions.actions import setting_out, settlement
from expeditions.display import under_way
from expeditions.forms.set_out import SetOutForm
from expeditions.forms.settle import SettleForm
from retainers.display import open_expeditions, rulings, written_entries
from retainers.models import Expedition

PAGE = 20
RULINGS = 12


@page_view(players=True)
def expeditions(request: MemberRequest) -> HttpResponse:
    def build() -> Context:
        campaign, page = request.campaign, page_number(request)
        ended = Expedition.of(campaign).settled().order_by("-ended", "-rank").public()
        past = list(ended[(page - 1) * PAGE : page * PAGE + 1])
        return {
            "title": "Expeditions",
            "out": open_expeditions.out_now(campaign),
            "past": open_expeditions.dated(campaign, past[:PAGE]),
            **neighbours(request, page, len(past) > PAGE),
        }

    return show_cached(request, "expeditions/expeditions.html", build)


@page_view(players=True)
def expedition(request: MemberRequest, expedition_id: UUID) -> HttpResponse:
    """Its own page while it is under way, and then its recap."""
    campaign, is_gm = request.campaign, request.member.is_gm
    found = recap.find(campaign, expedition_id)
    if found.ended is None:
        return _under_way(request, found)

    def build() -> Context:
        questions = rulings.ruling_cards(campaign, RULINGS) if is_gm else []
        reports = written_entries.reports(request.member, found.id)
        return recap.recap(campaign, found, is_gm) | {"questions": questions, "reports": reports}

    return show_cached(request, "expeditions/recap.html", build)


def _under_way(request: MemberRequest, found: Any) -> HttpResponse:
    member = request.member
    revision = shown_revision(request) if member.is_gm else None
    if revision is not None and (parts := under_way.changed_parts(member, found, revision)):
        return show(request, "expeditions/changes.html", parts)
    return show_cached(request, "expeditions/under_way.html", lambda: under_way.page(member, found))


@form_view()
def set_out(request: MemberRequest) -> HttpResponse | None:
    return handle_form(request, SetOutForm, setting_out.set_out)


@form_view()
def settle(request: MemberRequest, expedition_id: UUID | None = None) -> HttpResponse | None:
    found = find(request, Expedition, expedition_id) if expedition_id else None
    return handle_form(request, SettleForm, settlement.settle, found)


@page_view()
def end_expedition(request: MemberRequest) -> HttpResponse:
    """The one that is open, a choice if there are several, or else one to fill in afterwards."""
    campaign = request.campaign
    match open_expeditions.out_now(campaign):
        case []:
            return redirect("settle_afterwards", campaign.id)
        case [(only, _)]:
            return redirect("settle", campaign.id, only.id)
    return redirect("expeditions", campaign.id)
