from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from calculators import throttle
from calculators.forms import (
    BudgetCalculatorForm,
    CalculatorForm,
    CheckCalculatorForm,
    OpposedCalculatorForm,
    SplitCalculatorForm,
    XpCalculatorForm,
)
from campaigns.acts import lock
from campaigns.web.dispatch import View
from campaigns.web.replies import refused
from rules.refusal import Refusal

TOOLS = {
    "tools_split": SplitCalculatorForm,
    "tools_xp": XpCalculatorForm,
    "tools_check": CheckCalculatorForm,
    "tools_opposed": OpposedCalculatorForm,
    "tools_budget": BudgetCalculatorForm,
}


def _page(kind: type[CalculatorForm]) -> View:
    @login_not_required
    @require_safe
    def view(request: HttpRequest) -> HttpResponse:
        if not throttle.allow_request(request):
            reply = refused(request, throttle.REFUSAL, 429)
            reply["Retry-After"] = throttle.seconds_to_wait()
            return reply
        form, answer = kind(request.GET), None
        if form.is_valid():
            try:
                answer = form.question().answer(lock.dice)
            except Refusal as refusal:
                named = (refusal.field or "").split(".")
                form.add_error(next((n for n in named if n in form.fields), None), refusal.message)
        tools = {route: each.title for route, each in TOOLS.items()}
        context = {"title": form.title, "form": form, "answer": answer, "tools": tools}
        return render(request, "tools/tool.html", context, status=422 if form.errors else 200)

    return view


split, xp, check, opposed, budget = map(_page, TOOLS.values())
