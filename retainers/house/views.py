from django.http import HttpResponse

from campaigns.web import showing
from campaigns.web.access import gm_form, member_page
from campaigns.web.asking import ask
from campaigns.web.links import link
from campaigns.web.request import TableRequest
from retainers.house import actions, reference
from retainers.house.forms import SectionForm, UploadForm
from rules.house import files


@member_page
def rules(request: TableRequest) -> HttpResponse:
    def build() -> showing.Context:
        campaign = request.campaign
        edit_url = link("edit_rules", campaign) if request.member.is_gm else ""
        sections = reference.draw(
            campaign.system_key, frozenset(campaign.switches), campaign.house_json, edit_url
        )
        return {"title": "Rules", "sections": sections}

    return showing.show_cached(request, "house/rules.html", build)


@gm_form
def edit(request: TableRequest) -> HttpResponse | None:
    return ask(request, SectionForm, actions.change_rules)


@gm_form
def upload(request: TableRequest) -> HttpResponse | None:
    return ask(request, UploadForm, actions.change_rules)


@member_page
def download(request: TableRequest) -> HttpResponse:
    campaign = request.campaign
    return HttpResponse(
        files.write(campaign.system_key, campaign.switches, campaign.house_rules),
        content_type="application/toml; charset=utf-8",
        headers=showing.PRIVATE
        | {"Content-Disposition": 'attachment; filename="house-rules.toml"'},
    )
