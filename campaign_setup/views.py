from functools import partial
from uuid import uuid4

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST

from campaign_setup import actions
from campaign_setup.demo import story
from campaign_setup.forms import CalendarForm, CampaignForm, SampleForm, SettingsForm
from campaign_setup.start_once import start_once
from campaigns import archiving
from campaigns.models import Campaign
from campaigns.models.campaign import RESTORABLE_FOR
from campaigns.web import rendering, replies
from campaigns.web.access import form_view, locked_view
from campaigns.web.form_views import handle_form
from campaigns.web.once import once
from campaigns.web.request import MemberRequest, SignedInRequest


@require_http_methods(["GET", "HEAD", "POST"])
def home(request: SignedInRequest) -> HttpResponse:
    form = CampaignForm(request.POST or None, initial={"key": uuid4().hex})
    if form.is_valid():
        typed = form.cleaned_data
        key, today = typed.pop("key"), typed.pop("today")
        typed["today"] = 1 if today is None else today
        return start_once(
            request,
            key,
            typed["name"],
            lambda pk: actions.create_campaign(request.user, pk=pk, **typed),
        )
    context = {
        "title": "Your campaigns",
        "form": form,
        "memberships": request.user.memberships.without_deleted_campaigns()
        .select_related("campaign")
        .order_by("campaign__archived", "-created"),
        "waiting": request.user.join_requests.waiting()
        .filter(link__campaign__deleted=None)
        .values_list("link__campaign", "link__campaign__name"),
        "deleted": Campaign.objects.owned_by(request.user).restorable(),
        "jobs": request.user.jobs.current().order_by("-created"),
        **rendering.new_key(),
    }
    return render(request, "home.html", context, status=422 if form.is_bound else 200)


@require_POST
def sample(request: SignedInRequest) -> HttpResponse:
    form = SampleForm(request.POST)
    if not form.is_valid():
        return replies.refused(request, "Choose one of the sample campaigns.")
    system = form.cleaned_data["system_key"]
    key = f"sample-{system}-{form.cleaned_data['key']}"
    begin = partial(story.begin, request.user, system)
    return start_once(request, key, None, begin, partial(story.play_on, gm=request.user))


@form_view()
def settings(request: MemberRequest) -> HttpResponse | None:
    return handle_form(request, SettingsForm, actions.change_settings)


@form_view()
def calendar(request: MemberRequest) -> HttpResponse | None:
    return handle_form(request, CalendarForm, actions.change_calendar)


@once
@locked_view()
def archive(request: MemberRequest) -> HttpResponse:
    archiving.set_archived(request.member, "back" not in request.POST)
    return replies.done(request)


@once
@locked_view()
def delete_campaign(request: MemberRequest) -> HttpResponse:
    archiving.delete(request.member)
    days = RESTORABLE_FOR.days
    return replies.gone(
        request, f"{request.campaign} is deleted. You can restore it for {days} days."
    )
