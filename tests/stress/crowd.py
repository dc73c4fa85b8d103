"""Crowds for a server to cope with: thousands in service, or many new accounts."""

from campaign_setup.actions import create_campaign
from campaigns.accounts.links import sign_in_path
from campaigns.acts import acting
from campaigns.models import User
from retainers.actions import arrivals, employers
from retainers.actions.engagements import Position
from rules.terms import Terms

EMPLOYERS = 150


def crowd(retainers, system="ose"):
    """Returns the paths of the roster, and of a link that signs its GM in."""
    gm = User.objects.create_user(f"captain-of-{retainers}")
    campaign = create_campaign(gm, "The Great Host", system)
    with acting(campaign.id, gm) as act:
        act.overruling = True
        cast = [employers.add_employer(act, f"Captain {n}", {}) for n in range(EMPLOYERS)]
        for n in range(retainers):
            employer = cast[n % EMPLOYERS]
            arrivals.enlist(act, f"Levy {n}", Position(employer, employer, Terms(wage=100)))
    return campaign.get_absolute_url(), sign_in_path(gm)


def newcomers(count):
    """Returns the paths of links that sign them in."""
    return [sign_in_path(User.objects.create_user(f"newcomer-{n}")) for n in range(count)]
