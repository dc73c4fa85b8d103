from django.http import HttpResponse

from campaigns.web import rendering
from campaigns.web.access import form_view, page_view
from campaigns.web.form_views import handle_form
from campaigns.web.request import MemberRequest
from house_rules import actions, reference
from house_rules.forms import UploadForm
from house_rules.section_form import SectionForm
from rules.house import files


@page_view(players=True)
def rules(request: MemberRequest) -> HttpResponse:
    def build() -> rendering.Context:
        wanted = request.GET.get("section", "")
        return reference.rules_in_force(request.campaign, wanted, request.member.is_gm)

    return rendering.show_cached(request, "house/rules.html", build)


@form_view()
def edit(request: MemberRequest) -> HttpResponse | None:
    return handle_form(request, SectionForm, actions.change_rules)


@form_view()
def upload(request: MemberRequest) -> HttpResponse | None:
    return handle_form(request, UploadForm, actions.change_rules)


@page_view(players=True)
def download(request: MemberRequest) -> HttpResponse:
    campaign = request.campaign
    return HttpResponse(
        files.write(campaign.system_key, campaign.switches, campaign.house_rules),
        content_type="application/toml; charset=utf-8",
        headers=rendering.PRIVATE
        | {"Content-Disposition": 'attachment; filename="house-rules.toml"'},
    )
