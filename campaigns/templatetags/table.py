"""Tags and filters that settings load into every template."""

from django import template
from django.conf import settings

from campaigns.journal.entries import bands
from campaigns.web.controls import labelled
from campaigns.web.fragments import fragment
from campaigns.web.links import link
from rules.wording import signed

register = template.Library()
register.simple_tag(link)
register.simple_tag(fragment)
register.filter(bands)
register.filter(labelled)
register.filter(signed)


@register.simple_tag
def signup_is_open() -> bool:
    return bool(settings.SIGNUP == "open")
