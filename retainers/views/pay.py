from uuid import UUID

from django.http import HttpResponse

from campaigns.web.access import form_view, page_view
from campaigns.web.form_views import handle_form, row_form_view
from campaigns.web.paging import page_number
from campaigns.web.rendering import Context, show_cached
from campaigns.web.request import MemberRequest
from retainers.actions import clock, payments, purses
from retainers.display import accounts
from retainers.forms.ledger_filter import LedgerFilter
from retainers.forms.pay import (
    AdvanceForm,
    BonusForm,
    FeeForm,
    ForgiveForm,
    GearForm,
    PayAllForm,
    PayBackForm,
    PayForm,
    PurseForm,
)
from retainers.views.lookups import (
    find_debts,
    find_employer,
    find_engagement,
    own_debt,
    own_engagement,
)


@form_view()
def advance(request: MemberRequest) -> HttpResponse | None:
    return handle_form(request, AdvanceForm, clock.advance)


@form_view(players=True)
def pay(request: MemberRequest, engagement_id: UUID) -> HttpResponse | None:
    engagement = own_debt(request, engagement_id)
    if "in_part" in request.POST:
        return handle_form(request, PayAllForm, payments.pay_in_part, [engagement])
    return handle_form(request, PayForm, payments.pay, engagement)


@form_view()
def pay_all(request: MemberRequest, employer_id: UUID | None = None) -> HttpResponse | None:
    debts = find_debts(request, employer_id)
    action = payments.pay_in_part if "in_part" in request.POST else payments.pay_all
    return handle_form(request, PayAllForm, action, debts)


bonus = row_form_view(find_engagement, BonusForm, payments.give_bonus)
gear = row_form_view(own_engagement, GearForm, payments.buy_gear, players=True)
fee = row_form_view(find_engagement, FeeForm, payments.earn_fee)
forgive = row_form_view(find_engagement, ForgiveForm, payments.forgive)
pay_back = row_form_view(find_engagement, PayBackForm, payments.pay_back)
purse = row_form_view(find_employer, PurseForm, purses.change_purse)


@page_view()
def ledger(request: MemberRequest) -> HttpResponse:
    def build() -> Context:
        page, books = page_number(request), accounts.of(request.campaign)
        filters = LedgerFilter(request)
        return {"title": "Ledger", "accounts": books, "filters": filters, **filters.results(page)}

    return show_cached(request, "pay/ledger.html", build)
