"""A GM who can do to a campaign what the story calls for in any game."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from random import Random
from uuid import UUID

from campaigns.acts import Draft, acting
from campaigns.models import Campaign, Place, User
from retainers.actions import candidates, employers, offers
from retainers.actions.engagements import Post
from retainers.models import Employer, Engagement, Retainer
from retainers.models.retainers import terms_of
from rules.checks import Result, Trial
from rules.effects import Hire
from rules.field_specs import Sheet

CONCEPTS = ("Caravan captain", "Temple advocate", "Hedge scholar", "Smuggler")
TRIES = 2_000


class DemoGame:
    def __init__(self, campaign: Campaign, gm: User, rng: Random) -> None:
        self.campaign_id, self.gm, self.rng = campaign.id, gm, rng

    @contextmanager
    def act(self) -> Iterator[Draft]:
        with acting(self.campaign_id, self.gm, rng=self.rng) as act:
            yield act

    def serving(self, act: Draft, retainer: UUID) -> Engagement:
        return Engagement.of(act.campaign).running().filter(retainer=retainer).with_people()[0]

    def add_employer(self, name: str, character_class: int, level: int, charm: float) -> Employer:
        """`calling` picks among the game's classes, and `charm` runs from 0 to 1."""
        with self.act() as act:
            field_specs = {spec.key: spec for spec in act.system.employer_fields}
            sheet: Sheet = {"level": level, "concept": CONCEPTS[character_class], "xp": 0}
            if "class" in field_specs:
                classes = field_specs["class"].choices
                sheet["class"] = classes[character_class % len(classes)][0]
            if cha := field_specs.get("cha"):
                sheet["cha"] = round(int(cha.default) + (cha.most - int(cha.default)) * charm)
            return employers.add_employer(act, name, sheet)

    def search(self, place: Place, source: str = "") -> list[Retainer]:
        with self.act() as act:
            best = [die.sides for die in act.system.search_dice]
            return candidates.search(act, place, source or next(iter(act.system.sources)), best)

    def hire(self, employer: Employer, place: Place) -> UUID:
        """Look until someone suits, and make an offer that is accepted."""
        while True:
            with self.act() as act:
                waiting = Retainer.of(act.campaign).filter(status=Retainer.Status.CANDIDATE)
                for candidate in waiting.filter(place=place, stance=""):
                    if not act.system.objection(employer.sheet, candidate.sheet):
                        self.offer(act, candidate, employer)
                        return candidate.id
                free = [key for key, source in act.system.sources.items() if source.cost is None]
            self.search(place, self.rng.choice([free[-1], free[-1], free[0]]))

    def offer(self, act: Draft, candidate: Retainer, employer: Employer) -> None:
        usual, asks = act.system.usual_terms(candidate.kind), terms_of(candidate.asks)
        post = Post(employer, employer, replace(usual, wage=asks.wage, share=asks.share))
        trial = offers.prepare(act.campaign, candidate, post, {})
        dice = self.dice_for(trial, lambda result: result.effects == (Hire(),)) if trial else None
        offers.make_offer(act, candidate, post, dice=dice)

    def dice_for(self, trial: Trial, wanted: Callable[[Result], bool]) -> Sequence[int] | None:
        """What to type for a result that is `wanted`."""
        results = (trial.roll(self.rng) for _ in range(TRIES))
        return next((each.typed for each in results if wanted(each)), None)
