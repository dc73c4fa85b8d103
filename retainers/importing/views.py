from typing import Any

from django.http import HttpResponse, QueryDict

from campaigns.acts import Draft
from campaigns.web.access import gm_form_after, gm_upload
from campaigns.web.asking import ask
from campaigns.web.request import TableRequest
from campaigns.web.sizes import takes_up_to
from retainers.importing import files, forms, plans
from retainers.importing.reading import Roster
from rules import limits
from rules.refusal import Refusal


def _import(act: Draft, *shown: Any, plan: plans.Plan) -> None:
    plans.import_roster(act, plan)


@gm_form_after(forms.read)
def import_roster(request: TableRequest, roster: Roster | Refusal | None) -> HttpResponse | None:
    return ask(request, forms.ImportForm, _import, roster, [])


@takes_up_to(limits.ROSTER_FILE, files.TOO_LARGE)
@gm_upload
def upload(request: TableRequest) -> HttpResponse | None:
    """Answers with the import's form, as if the files' text had been pasted into it."""
    if not (uploads := [file.read() for file in request.FILES.getlist("files")]):
        raise Refusal("Choose a file first.")
    text, remarks = files.as_text(uploads, request.campaign.system)
    request.POST = QueryDict(mutable=True)  # type: ignore[assignment]
    request.POST["text"] = text  # type: ignore[misc]
    return ask(request, forms.ImportForm, _import, forms.read(request), remarks)
