"""The sample's standing factors, in a game whose loyalty is their sum."""

from uuid import UUID

from campaign_setup.demo.game import DemoGame
from retainers.actions import factors

FACTORS_EACH = 3


def pick_factors(table: DemoGame, hired: list[UUID]) -> None:
    """Each has a few, at whatever grade the dice give."""
    for pk in hired:
        with table.act() as act:
            engagement, picks = table.serving(act, pk), {}
            for key, track in act.system.scores.sums.items():
                offered = [name for name, factor in track.factors.items() if factor.choices]
                picks[key] = {
                    name: table.rng.choice(list(track.factors[name].choices))
                    for name in table.rng.sample(offered, min(FACTORS_EACH, len(offered)))
                }
            factors.pick(act, [engagement], picks)
