"""The Jinja2 environment: the functions and filters that every template can use."""

from typing import Any

from django.conf import settings
from django.forms.renderers import TemplatesSetting
from django.template import defaultfilters
from django.templatetags.static import static
from django.urls import reverse
from jinja2 import Environment, StrictUndefined, select_autoescape

from campaigns import link_holders
from campaigns.journal.entries import bands
from campaigns.journal.markdown import as_html
from campaigns.models import Campaign, Membership
from campaigns.web.clock_faces import wedges
from campaigns.web.links import link
from retainers.display.tabs import tabs
from rules.kinds import NOT_PEOPLE
from rules.wording import signed
from webhooks.models import Webhook


def environment(**options: Any) -> Environment:
    """A misspelt name raises, and everything is escaped but plain-text mail and notices."""
    options |= {
        "autoescape": select_autoescape(disabled_extensions=["txt"], default=True),
        "undefined": StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
    }
    env = Environment(**options)  # noqa: S701 - `options` turns escaping on
    env.globals.update(link=link, settings=settings, static=static, tabs=tabs, url=url)
    env.globals.update(stopped_webhooks=stopped_webhooks)
    env.globals.update(NOT_PEOPLE=NOT_PEOPLE)
    env.filters.update(
        bands=bands,
        capfirst=defaultfilters.capfirst,
        date=defaultfilters.date,
        filesizeformat=defaultfilters.filesizeformat,
        floatformat=defaultfilters.floatformat,
        known_links=known_links,
        linebreaksbr=defaultfilters.linebreaksbr,
        markdown=as_html,
        pluralize=defaultfilters.pluralize,
        signed=signed,
        wedges=wedges,
    )
    return env


class FormRenderer(TemplatesSetting):
    """Draws Django's own widgets in this environment, each within our field template."""

    field_template_name = "forms/field.html"


def url(route: str, *arguments: object) -> str:
    return reverse(route, args=arguments)


def stopped_webhooks(campaign: Campaign) -> list[Webhook]:
    return list(Webhook.objects.of(campaign).stopped())


def known_links(member: Membership) -> str:
    """In words, the links that would be revoked if this member left."""
    return link_holders.describe(link_holders.known_to(member))
