import json
import secrets
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from django.db import transaction

from campaign_setup.demo import story
from campaigns.accounts.links import sign_in_path
from campaigns.acts import acting
from campaigns.models import Campaign, Membership, User
from retainers.actions import requests
from retainers.actions.seats import give_employers
from retainers.models import Employer, Retainer
from retainers.models.rulings import RequestKind
from retainers.permissions import to_ask
from retinue import servers
from retinue.management.base import OperatorCommand
from rules import limits
from rules.games import DEMO_GAME, system_names
from rules.kinds import NOT_PEOPLE

MOST = limits.RETAINERS - 50
"""The story also needs records for its candidates and its dead."""


class Command(OperatorCommand):
    help = "Make a sample campaign, with a new GM and a new player to sign in as."
    starts_an_instance = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--system", choices=list(system_names()), default=DEMO_GAME)
        parser.add_argument("--retainers", type=int, default=story.USUAL_SIZE, metavar="N")
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(self, *, system: str, retainers: int, as_json: bool, **options: Any) -> None:
        if not 1 <= retainers <= MOST:
            raise CommandError(f"--retainers must be from 1 to {MOST:,}.")
        suffix = secrets.token_hex(3)
        gm = User.objects.create_user(f"gm-{suffix}")
        try:
            campaign = story.play(gm, system, retainers)
        except BaseException:
            gm.delete()
            raise
        player = _seat_a_player(f"player-{suffix}", campaign)
        site = servers.url()
        facts = {
            "campaign": str(campaign.id),
            "roster": site + campaign.get_absolute_url(),
            "gm_user": gm.username,
            "gm": site + sign_in_path(gm),
            "player": site + sign_in_path(player),
        }
        plain = "\n".join(f"{name}: {value}" for name, value in facts.items())
        self.stdout.write(json.dumps(facts) if as_json else plain)


@transaction.atomic
def _seat_a_player(username: str, campaign: Campaign) -> User:
    player = User.objects.create_user(username)
    seat = Membership.objects.create(campaign=campaign, user=player, role=Membership.Role.PLAYER)
    character = Employer.of(campaign).in_play()[0]
    give_employers(seat, [character])
    followers = Retainer.of(campaign).in_service().filter(engagement__leader=character)
    if follower := followers.exclude(kind__in=NOT_PEOPLE).first():
        with acting(campaign.id, player) as act:
            act.record_right(to_ask, character.id)
            requests.ask(act, RequestKind.ORDER, character, follower, words="open the tomb alone")
    return player
