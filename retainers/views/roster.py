from uuid import UUID

from django.http import HttpResponse

from campaigns.web.access import find, page_view
from campaigns.web.paging import neighbours, page_number
from campaigns.web.rendering import Context, show, show_cached, show_dialog, shown_revision
from campaigns.web.request import MemberRequest
from retainers.display import gear_pages, player_pages, sheet, statement
from retainers.display import roster as retinues
from retainers.display.check_history import check_history
from retainers.display.former import former_retainers
from retainers.display.life import life, with_entries
from retainers.display.person_cards import person_card
from retainers.display.roster_changes import changed_parts
from retainers.display.roster_filter import roster_list_filter
from retainers.display.score_history import histories
from retainers.display.sidebar import sidebar
from retainers.models import Employer
from retainers.views.lookups import find_engagement, find_retainer

STATEMENT_LINES = 8
LIFE_EVENTS = 8
FORMER_PAGE = 20


@page_view(players=True)
def roster(request: MemberRequest) -> HttpResponse:
    """A campaign's home: the roster for the GM, and their own retinue for a player."""
    campaign = request.campaign
    if not request.member.is_gm:
        return show_cached(request, *player_pages.home(request))

    # A search, a filter or an order can move any row with any change.
    takes_changes = not request.GET
    revision = shown_revision(request) if takes_changes else None
    if revision is not None and (parts := changed_parts(campaign, revision)):
        return show(request, "roster/changes.html", {"title": "Roster"} | parts)

    def build() -> Context:
        page = page_number(request)
        asked = roster_list_filter(request, campaign.system)
        shown = retinues.roster(campaign, asked, page)
        pager = neighbours(request, page, shown["has_more"])
        context = {"title": "Roster", "takes_changes": takes_changes}
        return context | shown | pager | sidebar(request.member)

    return show_cached(request, "roster/roster.html", build)


@page_view()
def retainer(request: MemberRequest, retainer_id: UUID) -> HttpResponse:
    def build() -> Context:
        campaign, found, page = (
            request.campaign,
            find_retainer(request, retainer_id),
            page_number(request),
        )
        scores, rolls = histories(campaign, found, page), check_history(campaign, found, page)
        return sheet.sheet_context(campaign, found) | {
            "card": person_card(request.member, found),
            "panel": gear_pages.panel(request.member, found),
            "life": with_entries(request.member, life(request.member, found)[-LIFE_EVENTS:]),
            "histories": scores,
            "rolls": rolls,
            "record": sheet.service_record(campaign, found),
            "lines": statement.of_retainer(campaign, found.id, STATEMENT_LINES).lines,
            **neighbours(request, page, any(each.has_older for each in (*scores, rolls) if each)),
        }

    return show_cached(request, "roster/retainer.html", build)


@page_view()
def retainer_menu(request: MemberRequest, retainer_id: UUID) -> HttpResponse:
    return _show_retainer_menu(request, retainer_id)


def _show_retainer_menu(request: MemberRequest, retainer_id: UUID) -> HttpResponse:
    about = sheet.sheet_context(request.campaign, find_retainer(request, retainer_id))
    return show_dialog(request, "roster/retainer_menu.html", about)


@page_view()
def debt_menu(request: MemberRequest, engagement_id: UUID) -> HttpResponse:
    """The menu of an ended service. A retainer's own menu is about their latest."""
    engagement = find_engagement(request, engagement_id)
    if engagement.retainer.engagement_id == engagement.id:
        return _show_retainer_menu(request, engagement.retainer_id)
    context = {
        "title": engagement.retainer.name,
        "engagement": engagement,
        "balance": request.campaign.system.coinage.show(abs(engagement.owed)),
    }
    return show_dialog(request, "roster/debt_menu.html", context)


@page_view()
def employer_menu(request: MemberRequest, employer_id: UUID) -> HttpResponse:
    employer = find(request, Employer, employer_id)
    context = {"title": employer.name, "employer": employer}
    return show_dialog(request, "roster/employer_menu.html", context)


@page_view()
def former(request: MemberRequest) -> HttpResponse:
    def build() -> Context:
        page = page_number(request)
        span = ((page - 1) * FORMER_PAGE, page * FORMER_PAGE + 1)
        fallen, gone = (former_retainers(request.campaign, dead, *span) for dead in (True, False))
        return {
            "title": "Former retainers",
            "characters": list(Employer.of(request.campaign).exclude(fate="").public()),
            "lists": [
                ("The fallen", fallen[:FORMER_PAGE]),
                ("Former retainers", gone[:FORMER_PAGE]),
            ],
            **neighbours(request, page, max(len(fallen), len(gone)) > FORMER_PAGE),
        }

    return show_cached(request, "roster/former.html", build)
