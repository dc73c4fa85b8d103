from uuid import UUID

from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns.jobs import waiting
from campaigns.models import Job
from campaigns.web import replies
from campaigns.web.rendering import PRIVATE
from campaigns.web.request import SignedInRequest


def find_job(request: SignedInRequest, job_id: UUID) -> Job:
    """Nobody but whoever asked for it can find it."""
    return get_object_or_404(request.user.jobs.current(), pk=job_id)


def without_result(request: SignedInRequest, job: Job) -> HttpResponse:
    """The reply to a request for the result of a job that has none, or none yet."""
    if job.is_unfinished or waiting.is_from_a_browser(request):
        return waiting.wait_for(request, job)
    return replies.refused(request, job.message)


@require_safe
def job_page(request: SignedInRequest, job_id: UUID) -> HttpResponse:
    job = find_job(request, job_id)
    if job.is_done and not job.filename:
        return redirect("roster", job.pk)
    if not job.is_done and not waiting.is_from_a_browser(request):
        return without_result(request, job)
    reply = render(request, "jobs/job.html", {"title": job.title, "job": job})
    reply["Cache-Control"] = PRIVATE["Cache-Control"]
    return reply


@require_POST
def cancel_job(request: SignedInRequest, job_id: UUID) -> HttpResponse:
    job = find_job(request, job_id)
    job.note(state=Job.State.CANCELLED, message="It was cancelled, and nothing of it was kept.")
    return HttpResponseRedirect(job.get_absolute_url(), status=303)
