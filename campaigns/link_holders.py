"""Which GMs know a campaign's invitations and read-only links.

The owner is shown them all, and a co-GM those that they made or asked to see. Whoever stops
being a GM could come back by a link that they kept, so those are revoked, and no others.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from uuid import UUID

from campaigns.models import Membership, Sighting
from rules.wording import join_names, pluralize


def record(gm: Membership, links: Iterable[Membership]) -> None:
    Sighting.objects.bulk_create(
        [Sighting(link=link, gm=gm) for link in links], ignore_conflicts=True
    )


def known_links(members: Collection[Membership]) -> dict[UUID, list[Membership]]:
    """For each member's id, the links that they know and that still work."""
    gms = [member for member in members if member.is_gm]
    links = defaultdict(list)
    for link in Membership.objects.filter(campaign__in=[gm.campaign_id for gm in gms], user=None):
        if link.is_working_link:
            links[link.campaign_id].append(link)
    seen = set(Sighting.objects.filter(gm__in=gms).values_list("gm", "link"))
    return {
        member.id: [
            link
            for link in links[member.campaign_id]
            if member.is_owner or (member.id, link.id) in seen
        ]
        for member in members
    }


def known_to(*members: Membership) -> list[Membership]:
    return [link for links in known_links(members).values() for link in links]


def describe(links: Collection[Membership], site_invitations: int = 0) -> str:
    """Such as "2 invitations and 1 read-only link". Empty if there are none."""
    read_only = sum(link.is_watcher for link in links)
    counts = {"invitation": len(links) - read_only + site_invitations, "read-only link": read_only}
    kinds = [pluralize(count, kind) for kind, count in counts.items() if count]
    return join_names(kinds) if kinds else ""


def revoke_known_to(*members: Membership) -> str:
    """Returns what was revoked, in words. Their campaigns must be locked."""
    links = known_to(*members)
    Membership.objects.filter(pk__in=[link.pk for link in links]).delete()
    return describe(links)
