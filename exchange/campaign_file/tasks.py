"""Importing a large campaign file, as a job."""

from django.db import transaction

from campaigns import quotas
from campaigns.jobs import files, running
from campaigns.models import Job
from campaigns.progress import Progress
from exchange.campaign_file import importing


def import_campaign(job: Job, progress: Progress) -> None:
    """The campaign takes the job's id, by which it is cleared away if the job stops."""
    quotas.check_campaigns(job.user)
    with files.uploads().open(str(job.pk)) as upload:
        contents = importing.read_and_validate(upload.read(), progress)
    importing.stage(contents, job.pk, progress)
    with transaction.atomic():
        quotas.check_campaigns(job.user)  # They may have started another meanwhile.
        importing.hand_over(job.pk, job.user)
        running.finish(job)
