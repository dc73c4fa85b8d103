from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.web.access import page_view
from campaigns.web.rendering import show_dialog
from campaigns.web.request import TableRequest
from retainers.display import search as finding
from rules import limits


@page_view()
def jump(request: TableRequest) -> HttpResponse:
    """Enter sends `go`, which leads to the first who is found."""
    search = request.GET.get("q", "")[: limits.NAME]
    found = finding.find(request.campaign, search)
    if found and "go" in request.GET:
        return redirect(found[0].url)
    part = "#found" * (request.htmx.target == "found")
    context = {"title": "Jump to anyone", "search": search, "found": found}
    return show_dialog(request, f"jumping/jump.html{part}", context)


@page_view()
def shortcuts(request: TableRequest) -> HttpResponse:
    return show_dialog(request, "jumping/shortcuts.html", {"title": "Keyboard shortcuts"})
