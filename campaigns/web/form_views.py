"""Showing a form, and carrying out its action once it is valid."""

from collections.abc import Callable, Mapping
from typing import Any
from uuid import UUID

from django.http import HttpResponse

from campaigns.web import rendering
from campaigns.web.access import form_view
from campaigns.web.dispatch import View
from campaigns.web.forms import ActForm
from campaigns.web.request import MemberRequest
from campaigns.web.submitting import StaleForm, submit
from rules.refusal import Refusal


def handle_form(
    request: MemberRequest,
    form_class: type[ActForm],
    action: Callable[..., object],
    *rows: Any,
    initial: Mapping[str, Any] | None = None,
) -> HttpResponse | None:
    """Show a form about `rows`; or, once it is valid, call `action(act, *rows, **answers)`.

    `initial` takes the place of what those fields would open with.
    """
    if hasattr(request, "form_handler"):
        request.form_handler(form_class, action, *rows, initial=initial or {})
        return None
    # A form about more rows than a URL can name is opened by a POST that says `open`.
    is_sent = request.method == "POST" and "open" not in request.POST
    data = request.POST if is_sent else None
    form = form_class(request, *rows, calls=action, data=data, query=request.GET)
    form.initial |= initial or {}
    sent, previewing = request.POST.get("seen", ""), "preview" in request.POST
    # A form that comes back with a typing error must still be checked against what it first saw.
    renewed = form.preview_template and form.preview_renews_seen
    seen = sent if form.is_bound and not renewed else None
    if form.is_valid() and request.act:
        try:
            submit(request.act, form, sent)
        except Refusal as refusal:
            request.act.abandon()
            form.refuse(refusal)
            if isinstance(refusal, StaleForm):
                seen = None
        else:
            return None
    context = {
        "form": form,
        "seen": form.seen() if seen is None else seen,
        "preview": form.previewed,
        "title": form.title,
        **rendering.new_key(),
    }
    template = "forms/preview.html" if previewing else "forms/form.html"
    return rendering.show_dialog(request, template, context, 422 if request.act else 200)


def row_form_view(
    find: Callable[[MemberRequest, UUID], object],
    form: type[ActForm],
    action: Callable[..., object],
    *,
    players: bool = False,
) -> View:
    """The view of a form about one row, whose id is in the URL."""

    def view(request: MemberRequest, **ids: UUID) -> HttpResponse | None:
        return handle_form(request, form, action, find(request, *ids.values()))

    return form_view(players=players)(view)
