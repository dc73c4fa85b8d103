from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.views.decorators.http import require_POST

from campaign_setup.start_once import start_once
from campaigns.progress import Progress
from campaigns.web import downloads, replies
from campaigns.web.access import page_view
from campaigns.web.dispatch import read_key
from campaigns.web.request import MemberRequest, SignedInRequest
from campaigns.web.sizes import max_body_size
from exchange.campaign_file import importing, writing
from rules import limits
from rules.refusal import Refusal

TOO_LARGE = (
    f"The limit is {limits.CAMPAIGN_FILE // limits.MB} MB for a campaign file. "
    "Whoever runs this site can import a larger one with “retinue import”."
)


@page_view()
def export(request: MemberRequest) -> HttpResponseBase:
    campaign = request.campaign
    return downloads.download(
        campaign, "campaign.json", lambda f: writing.write(campaign.id, f, Progress())
    )


@max_body_size(limits.CAMPAIGN_FILE, TOO_LARGE)
@require_POST
def import_campaign(request: SignedInRequest) -> HttpResponse:
    try:
        key = read_key(request)
        if not (upload := request.FILES.get("file")):
            raise Refusal("Choose a campaign file first.")
        contents = importing.read_and_validate(upload.read(), Progress())
        return start_once(
            request,
            key,
            contents.campaign.name,
            lambda pk: importing.create_campaign(contents, request.user, Progress(), pk),
        )
    except Refusal as refusal:
        return replies.refused(request, refusal.message)
