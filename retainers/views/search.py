from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.web.access import page_view
from campaigns.web.rendering import show_dialog
from campaigns.web.request import MemberRequest
from retainers.display import search
from rules import limits


@page_view()
def jump(request: MemberRequest) -> HttpResponse:
    """Enter sends `go`, which leads to the first who is found."""
    typed = request.GET.get("q", "")[: limits.NAME]
    found = search.find(request.campaign, typed)
    if found and "go" in request.GET:
        return redirect(found[0].url)
    template = "search/results.html" if request.htmx.target == "found" else "search/jump.html"
    context = {"title": "Jump to anyone", "search": typed, "found": found}
    return show_dialog(request, template, context)


@page_view()
def shortcuts(request: MemberRequest) -> HttpResponse:
    return show_dialog(request, "search/shortcuts.html", {"title": "Keyboard shortcuts"})
