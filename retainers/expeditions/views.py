from uuid import UUID

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.web.access import find, gm_form, gm_page, member_page
from campaigns.web.asking import ask
from campaigns.web.paging import neighbours, page_number
from campaigns.web.request import TableRequest
from campaigns.web.showing import Context, show_cached
from retainers import loading
from retainers.expeditions import lists, recap, setting_out, settlement
from retainers.expeditions.forms import SettleForm
from retainers.expeditions.set_out_form import SetOutForm
from retainers.loyalty.actions import run_check
from retainers.loyalty.forms import CheckForm
from retainers.models import Expedition, Participant
from retainers.rulings import listing

PAGE = 20
RULINGS = 12


@member_page
def expeditions(request: TableRequest) -> HttpResponse:
    def build() -> Context:
        campaign, page = request.campaign, page_number(request)
        ended = Expedition.of(campaign).exclude(ended=None).order_by("-ended", "-rank").public()
        past = list(ended[(page - 1) * PAGE : page * PAGE + 1])
        return {
            "title": "Expeditions",
            "out": lists.cards(request.member),
            "past": lists.dated(campaign, past[:PAGE]),
            **neighbours(request, page, len(past) > PAGE),
        }

    return show_cached(request, "expeditions/expeditions.html", build)


@member_page
def expedition(request: TableRequest, expedition_id: UUID) -> HttpResponse:
    def build() -> Context:
        campaign, is_gm = request.campaign, request.member.is_gm
        found = recap.find(campaign, expedition_id)
        questions = listing.questions(campaign, RULINGS) if is_gm else []
        return recap.recap(campaign, found, is_gm) | {"questions": questions}

    return show_cached(request, "expeditions/recap.html", build)


@gm_form
def set_out(request: TableRequest) -> HttpResponse | None:
    return ask(request, SetOutForm, setting_out.set_out)


@gm_form
def settle(request: TableRequest, expedition_id: UUID | None = None) -> HttpResponse | None:
    found = find(request, Expedition, expedition_id) if expedition_id else None
    return ask(request, SettleForm, settlement.settle, found)


@gm_page
def end_expedition(request: TableRequest) -> HttpResponse:
    """The one that is open, a choice if there are several, or else one to fill in afterwards."""
    campaign = request.campaign
    match lists.out_now(campaign):
        case []:
            return redirect("settle_afterwards", campaign.id)
        case [(only, _)]:
            return redirect("settle", campaign.id, only.id)
    return redirect("expeditions", campaign.id)


@gm_form
def check(request: TableRequest, expedition_id: UUID) -> HttpResponse | None:
    """Everyone present on one expedition."""
    went = Participant.objects.filter(expedition=find(request, Expedition, expedition_id))
    serving = loading.engagements(
        request.campaign, loading.RUNNING & Q(retainer__in=went.values("retainer"))
    )
    return ask(request, CheckForm, run_check, list(filter(loading.is_standing, serving)))
