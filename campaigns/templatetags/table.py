"""Tags and filters that settings load into every template."""

from django import template
from django.conf import settings

from campaigns.web.links import link
from rules.wording import signed

register = template.Library()
register.simple_tag(link)
register.filter(signed)


@register.simple_tag
def signup_is_open() -> bool:
    return bool(settings.SIGNUP == "open")
