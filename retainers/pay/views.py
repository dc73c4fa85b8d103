from uuid import UUID

from django.http import HttpResponse

from campaigns.web.access import gm_form, gm_page, member_form
from campaigns.web.asking import about, ask
from campaigns.web.paging import page_number
from campaigns.web.request import TableRequest
from campaigns.web.showing import Context, show_cached
from retainers import loading
from retainers.pay import accounts, actions, clock, forms, purses
from retainers.pay.filters import LedgerFilter
from retainers.players.rights import own_engagement


@gm_form
def advance(request: TableRequest) -> HttpResponse | None:
    return ask(request, forms.AdvanceForm, clock.advance)


@member_form
def pay(request: TableRequest, engagement_id: UUID) -> HttpResponse | None:
    engagement = own_engagement(request, engagement_id)
    if "in_part" in request.POST:
        return ask(request, forms.PayAllForm, actions.pay_in_part, [engagement])
    return ask(request, forms.PayForm, actions.pay, engagement)


@gm_form
def pay_all(request: TableRequest, employer_id: UUID | None = None) -> HttpResponse | None:
    debts = loading.debts(request, employer_id)
    action = actions.pay_in_part if "in_part" in request.POST else actions.pay_all
    return ask(request, forms.PayAllForm, action, debts)


bonus = about(loading.find_engagement, forms.BonusForm, actions.give_bonus)
gear = about(own_engagement, forms.GearForm, actions.buy_gear, member_form)
fee = about(loading.find_engagement, forms.FeeForm, actions.earn_fee)
forgive = about(loading.find_engagement, forms.ForgiveForm, actions.forgive)
pay_back = about(loading.find_engagement, forms.PayBackForm, actions.pay_back)
purse = about(loading.find_employer, forms.PurseForm, purses.change_purse)


@gm_page
def ledger(request: TableRequest) -> HttpResponse:
    def build() -> Context:
        page, books = page_number(request), accounts.of(request.campaign)
        filters = LedgerFilter(request)
        return {"title": "Ledger", "accounts": books, "filters": filters, **filters.results(page)}

    return show_cached(request, "pay/ledger.html", build)
