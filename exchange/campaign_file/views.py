from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign_setup.start_once import start_once
from campaigns.fingerprints import fingerprint
from campaigns.jobs import starting, waiting
from campaigns.models import Job
from campaigns.progress import Progress
from campaigns.web import replies
from campaigns.web.dispatch import read_key
from campaigns.web.request import SignedInRequest
from campaigns.web.sizes import max_body_size
from exchange.campaign_file import importing, tasks
from rules import limits
from rules.refusal import Refusal

LARGEST_IN_A_REQUEST = limits.MB // 2
TOO_LARGE = (
    f"The limit is {limits.CAMPAIGN_FILE // limits.MB} MB for a campaign file. "
    "Whoever runs this site can import a larger one with “retinue import”."
)


@max_body_size(limits.CAMPAIGN_FILE, TOO_LARGE)
@require_POST
def import_campaign(request: SignedInRequest) -> HttpResponse:
    try:
        key = read_key(request)
        if not (upload := request.FILES.get("file")):
            raise Refusal("Choose a campaign file first.")
        if (upload.size or 0) > LARGEST_IN_A_REQUEST:
            job = Job(
                user=request.user,
                key=fingerprint(key, upload.name, upload.size),
                title=f"Importing {upload.name}",
            )
            return waiting.wait_for(request, starting.start(job, tasks.import_campaign, upload))
        contents = importing.read_and_validate(upload.read(), Progress())
        return start_once(
            request,
            key,
            contents.campaign.name,
            lambda pk: importing.create_campaign(contents, request.user, Progress(), pk),
        )
    except Refusal as refusal:
        return replies.refused(request, refusal.message)
