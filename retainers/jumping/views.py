from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.web.access import gm_page
from campaigns.web.request import TableRequest
from campaigns.web.showing import show_dialog
from retainers.jumping import finding
from rules import limits


@gm_page
def jump(request: TableRequest) -> HttpResponse:
    """Enter sends `go`, which leads to the first who is found."""
    search = request.GET.get("q", "")[: limits.NAME]
    found = finding.find(request.campaign, search)
    if found and "go" in request.GET:
        return redirect(found[0].url)
    part = "#found" * (request.htmx.target == "found")
    context = {"title": "Jump to anyone", "search": search, "found": found}
    return show_dialog(request, f"jumping/jump.html{part}", context)


@gm_page
def shortcuts(request: TableRequest) -> HttpResponse:
    return show_dialog(request, "jumping/shortcuts.html", {"title": "Keyboard shortcuts"})
