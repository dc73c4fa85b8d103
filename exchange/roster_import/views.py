from typing import Any

from django.http import HttpResponse, QueryDict
from django.http.response import HttpResponseBase

from campaigns.acts import Draft
from campaigns.web.access import form_view, page_view
from campaigns.web.form_views import handle_form
from campaigns.web.request import MemberRequest
from campaigns.web.sizes import max_body_size
from exchange.roster_import import files, forms, plans
from exchange.roster_import.reading import ParsedRoster
from rules import limits
from rules.refusal import Refusal


def _import(act: Draft, *shown: Any, plan: plans.ImportPlan) -> None:
    plans.import_roster(act, plan)


@page_view(methods=("GET", "HEAD", "POST"))
def import_roster(request: MemberRequest) -> HttpResponseBase:
    """A long roster is read before the campaign is locked."""
    return _import_read(request, campaign_id=request.campaign.id, roster=forms.read(request))


@form_view()
def _import_read(
    request: MemberRequest, roster: ParsedRoster | Refusal | None
) -> HttpResponse | None:
    return handle_form(request, forms.ImportForm, _import, roster, [])


@max_body_size(limits.ROSTER_FILE, files.TOO_LARGE)
@page_view(methods=("POST",))
def upload(request: MemberRequest) -> HttpResponse | None:
    """Answers with the import's form, as if the files' text had been pasted into it."""
    if not (uploads := [file.read() for file in request.FILES.getlist("files")]):
        raise Refusal("Choose a file first.")
    text, remarks = files.as_text(uploads, request.campaign.system)
    typed = QueryDict(mutable=True)
    typed.update({"text": text, "place": request.POST.get("place", "")})
    request.POST = typed  # type: ignore[assignment]
    return handle_form(request, forms.ImportForm, _import, forms.read(request), remarks)
