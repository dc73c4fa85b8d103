"""Tags and filters that settings load into every template."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import cos, sin, tau

from django import template
from django.conf import settings
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString

from campaigns.journal.entries import bands
from campaigns.models import Clock
from campaigns.web.controls import control, labelled, options
from campaigns.web.fragments import fragment
from campaigns.web.links import link
from rules.wording import signed

register = template.Library()
register.simple_tag(link)
register.simple_tag(fragment)
register.filter(bands)
register.filter(control)
register.filter(labelled)
register.filter(options)
register.filter(signed)


@register.filter
def joined(pieces: Iterable[SafeString]) -> SafeString:
    return SafeString("".join(map(conditional_escape, pieces)))


@register.simple_tag
def signup_is_open() -> bool:
    return bool(settings.SIGNUP == "open")


@register.filter
def segments(clock: Clock) -> Iterator[tuple[str, bool]]:
    """The SVG path of each wedge of a clock, and whether it is filled."""
    turns = [tau * n / clock.segments for n in range(clock.segments + 1)]
    rim = [f"{10 * sin(turn):.2f} {-10 * cos(turn):.2f}" for turn in turns]
    for n, (start, end) in enumerate(pairwise(rim)):
        yield f"M0 0L{start}A10 10 0 0 1 {end}Z", n < clock.filled


@register.simple_tag
def sends_mail() -> bool:
    return bool(settings.SENDS_MAIL)
