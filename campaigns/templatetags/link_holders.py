from django import template

from campaigns import link_holders
from campaigns.models import Membership

register = template.Library()


@register.filter
def known_links(member: Membership) -> str:
    """In words, the links that would be revoked if this member left."""
    return link_holders.describe(link_holders.known_to(member))
