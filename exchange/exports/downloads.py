"""Sending an export: at once if it is small, and otherwise by way of a job."""

from functools import partial
from uuid import UUID

from django.http import Http404
from django.http.response import HttpResponseBase
from django.views.decorators.http import require_safe

from campaigns.jobs import files, starting, waiting
from campaigns.jobs.views import find_job, without_result
from campaigns.snapshot import snapshot
from campaigns.web.downloads import attachment, download
from campaigns.web.request import MemberRequest, SignedInRequest
from exchange.exports import tasks
from exchange.exports.files import WRITERS


def send(request: MemberRequest, name: str) -> HttpResponseBase:
    write = partial(WRITERS[name], request.member, progress=starting.RequestBudget())
    try:
        with snapshot():
            return download(request.campaign, name, write)
    except starting.TooLongForARequest:
        return send_later(request, name)


def send_later(request: MemberRequest, name: str, **options: int) -> HttpResponseBase:
    job = tasks.new_job(request.user, request.member, name, options)
    return waiting.wait_for(request, starting.start(job, tasks.export))


@require_safe
@snapshot()
def job_file(request: SignedInRequest, job_id: UUID) -> HttpResponseBase:
    job = find_job(request, job_id)
    if not job.filename or not tasks.member_of(job):
        raise Http404
    if not job.is_done:
        return without_result(request, job)
    gzipped = "gzip" in request.headers.get("Accept-Encoding", "")
    reply = attachment(job.filename, partial(files.copy_result, job, gzipped=gzipped))
    if gzipped:
        reply["Content-Encoding"] = "gzip"
    return reply
