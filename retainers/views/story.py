"""The journal, what is written in it, a retainer's life, and the roll of the fallen."""

from collections.abc import Sequence
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.acts import undo
from campaigns.journal import entries, search
from campaigns.journal.entries import JournalEntry
from campaigns.journal.news import mark_read
from campaigns.models import Membership
from campaigns.web.access import button_view, find, form_view, locked_view, page_view
from campaigns.web.form_views import handle_form, row_form_view
from campaigns.web.paging import neighbours, page_number, with_query
from campaigns.web.rendering import Context, show, show_cached, show_dialog
from campaigns.web.request import ActRequest, MemberRequest
from retainers.actions import epitaphs
from retainers.actions import written_entries as writing
from retainers.display import memorial, news, written_entries
from retainers.display.life import life, with_entries
from retainers.forms.story import EditEntryForm, EntryForm, EpitaphForm
from retainers.models import Employer, Expedition, Retainer
from retainers.permissions import to_describe, to_write
from retainers.views.lookups import claim_right, own_entry, own_person
from rules import limits

JOURNAL_PAGE = 25
ROLLS_IN_A_LIST = 3
LIFE_PAGE = 40
MEMORIAL_PAGE = 60

edit_entry = row_form_view(own_entry, EditEntryForm, writing.edit, players=True)


@page_view(players=True)
def journal(request: MemberRequest) -> HttpResponse:
    return show_cached(request, "journal/journal.html", lambda: _journal(request))


def _journal(request: MemberRequest) -> Context:
    campaign, member, asked = request.campaign, request.member, search.journal_list_filter(request)
    acts = search.matching_acts(request, asked, written_entries.readable(member))
    columns = entries.COLUMNS if member.is_gm else acts.model.PUBLIC
    rows = list(acts.values_list(*columns, named=True)[: JOURNAL_PAGE + 1])
    if member.is_gm:
        found = entries.for_gm(campaign, rows[:JOURNAL_PAGE], ROLLS_IN_A_LIST)
    else:
        to_undo = undo.last_undoable_by_player(member)
        found = entries.for_player(campaign, rows[:JOURNAL_PAGE], to_undo)
    return _with_writing(member, found) | {
        "title": "Journal",
        "list_filter": asked,
        "start": "after" in request.GET and with_query(request, after=""),
        "further": len(rows) > JOURNAL_PAGE and with_query(request, after=found[-1].id),
    }


@page_view(players=True)
def unread_news(request: MemberRequest) -> HttpResponse:
    return show_dialog(request, "journal/news.html", news.listed(request.member))


@locked_view(players=True)
def mark_news_read(request: MemberRequest, act_id: UUID) -> HttpResponse | None:
    mark_read(request.member, news.find_act(request.member, act_id))
    return None if request.htmx else HttpResponse(status=204)


@page_view()
def act(request: MemberRequest, act_id: UUID) -> HttpResponse:
    member = request.member
    found = entries.for_gm(request.campaign, [entries.find_act(member, act_id)], limits.RETAINERS)
    context = {"title": found[0].title} | _with_writing(member, found)
    return show(request, "journal/journal.html", context)


def _with_writing(member: Membership, acts: Sequence[JournalEntry]) -> Context:
    written = written_entries.readable(member).filter(act__in=[each.id for each in acts])
    by_act = {str(each.act_id): each for each in written_entries.shown(member, written)}
    return {"entries": acts, "written": by_act}


@form_view(players=True)
def write(request: MemberRequest, expedition_id: UUID | None = None) -> HttpResponse | None:
    claim_right(request, to_write, request.campaign.id)
    expedition = find(request, Expedition, expedition_id) if expedition_id else None
    return handle_form(request, EntryForm, writing.write, expedition)


@button_view(players=True)
def remove_entry(request: ActRequest, entry_id: UUID) -> None:
    writing.remove(request.act, own_entry(request, entry_id))


@form_view(players=True)
def retainer_epitaph(request: MemberRequest, retainer_id: UUID) -> HttpResponse | None:
    retainer = own_person(request, retainer_id, Retainer)
    return handle_form(request, EpitaphForm, epitaphs.write_epitaph, retainer)


@form_view(players=True)
def employer_epitaph(request: MemberRequest, employer_id: UUID) -> HttpResponse | None:
    employer = own_person(request, employer_id, Employer)
    return handle_form(request, EpitaphForm, epitaphs.write_epitaph, employer)


@page_view(players=True)
def life_story(request: MemberRequest, retainer_id: UUID) -> HttpResponse:
    def build() -> Context:
        member, page = request.member, page_number(request)
        hired = Retainer.of(request.campaign).ever_hired()
        retainer = get_object_or_404(hired.public(), pk=retainer_id)
        events = life(member, retainer)
        sheets = request.campaign.system.sheets
        return {
            "title": retainer.name,
            "retainer": retainer,
            "profile": sheets.retainer_profile(retainer.sheet, retainer.kind),
            "events": with_entries(member, events[(page - 1) * LIFE_PAGE : page * LIFE_PAGE]),
            "may_describe": to_describe.is_held(member, retainer.id),
            **neighbours(request, page, len(events) > page * LIFE_PAGE),
        }

    return show_cached(request, "story/life.html", build)


@page_view(players=True)
def roll_of_the_fallen(request: MemberRequest) -> HttpResponse:
    def build() -> Context:
        page = page_number(request)
        span = ((page - 1) * MEMORIAL_PAGE, page * MEMORIAL_PAGE + 1)
        found = memorial.fallen(request.campaign, *span)
        return {
            "title": "The fallen",
            "fallen": found[:MEMORIAL_PAGE],
            "may_remember": memorial.may_remember(request.member, found),
            **neighbours(request, page, len(found) > MEMORIAL_PAGE),
        }

    return show_cached(request, "story/memorial.html", build)
