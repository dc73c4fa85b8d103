"""The web app manifest of a read-only link, for a phone's "Add to Home Screen"."""

import json
from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import JsonResponse
from django.templatetags.static import static
from django.urls import reverse

from campaigns.models import Membership
from campaigns.web.rendering import PRIVATE
from retainers.actions import read_only_links


def of_link(member: Membership) -> JsonResponse:
    """The site's manifest, opening at the whole link: an installed app may have no cookies."""
    site = json.loads(Path(str(finders.find("manifest.webmanifest"))).read_bytes())
    page = reverse("watch", args=[member.id])
    own = {
        "id": page,
        "scope": page,
        "start_url": read_only_links.path(member),
        "icons": [icon | {"src": static(icon["src"])} for icon in site["icons"]],
    }
    return JsonResponse(site | own, content_type="application/manifest+json", headers=PRIVATE)
