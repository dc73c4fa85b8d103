"""The steps that the sample campaign is played in, each through the real actions."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from random import Random
from uuid import UUID

from campaigns.acts import Draft, acting
from campaigns.models import Campaign, Place, User
from retainers.actions import employers, offers, searches
from retainers.actions.engagements import Position
from retainers.models import Employer, Engagement, Retainer
from retainers.models.retainers import terms_from_json
from rules import samples
from rules.checks import CheckResult, PreparedCheck
from rules.effects import Hire
from rules.samples.settings import SampleCharacter, sample_setting
from rules.system import System

TRIES = 2_000


class DemoGame:
    """Plays the sample campaign as its GM, with repeatable dice."""

    def __init__(self, campaign: Campaign, gm: User, rng: Random) -> None:
        self.campaign_id, self.gm, self.rng = campaign.id, gm, rng
        self.setting = sample_setting(campaign.system_key)

    @contextmanager
    def act(self) -> Iterator[Draft]:
        with acting(self.campaign_id, self.gm, rng=self.rng) as act:
            if act.campaign.incomplete:
                act.also(Campaign.with_incomplete.filter(pk=self.campaign_id).note_progress)
            yield act

    def serving(self, act: Draft, retainer: UUID) -> Engagement:
        return Engagement.of(act.campaign).running().filter(retainer=retainer).with_people()[0]

    def add_employer(self, who: SampleCharacter) -> Employer:
        with self.act() as act:
            sheet = samples.employer_sheet(act.system, who)
            return employers.add_employer(act, who.name, sheet)

    def search(self, place: Place, source: str = "", job: str = "") -> list[Retainer]:
        """With the best of dice, and at no price."""
        with self.act() as act:
            source = source or next(iter(act.system.recruiting.sources))
            dice = searches.prepare(act.campaign, place, source, job)[1].dice.get("number", ())
            best = {"number": [die.sides for die in dice]}
            return searches.search(act, place, source, job, dice=best)

    def hire(self, employer: Employer, place: Place) -> UUID:
        """Look until someone suits, and make an offer that is accepted.

        In a game of classes an adventurer is preferred, until three searches have found none.
        """
        searched = 0
        while True:
            with self.act() as act:
                system = act.system
                waiting = Retainer.of(act.campaign).candidates().filter(place=place, stance="")
                if searched < 3 and system.sheets.retainer_layout.class_field.choices:
                    waiting = waiting.filter(kind="retainer")
                for candidate in waiting:
                    if not system.leadership.objection(employer.sheet, candidate.sheet):
                        act.overruling = bool(candidate.arrives)  # The story can't wait for them.
                        self.offer(act, candidate, employer)
                        return candidate.id
            self.search(place, *self._way_to_look(system, place, for_a_class=searched == 1))
            searched += 1

    def _way_to_look(self, system: System, place: Place, for_a_class: bool) -> tuple[str, str]:
        """A source and a job. Where no free source knows of any class, the dearest is used."""
        recruiting, classes = system.recruiting, system.sheets.retainer_layout.class_field.choices
        quick = [key for key, each in recruiting.sources.items() if each.is_quick]
        source = self.rng.choice([quick[-1], quick[-1], quick[0]])
        if not (for_a_class and classes):
            return source, ""
        jobs = recruiting.jobs_at(source, recruiting.size_of(place.size, place.large))
        if known := [str(key) for key, _ in classes[1:] if key in jobs]:
            return source, self.rng.choice(known)
        return list(recruiting.sources)[-1], ""

    def offer(self, act: Draft, candidate: Retainer, employer: Employer) -> None:
        usual, asks = (
            act.system.recruiting.usual_terms(candidate.kind),
            terms_from_json(candidate.asks),
        )
        post = Position(employer, employer, replace(usual, wage=asks.wage, share=asks.share))
        prepared = offers.prepare(act.campaign, candidate, post, {})
        dice = (
            self.dice_for(prepared, lambda result: result.effects == (Hire(),))
            if prepared
            else None
        )
        offers.make_offer(act, candidate, post, dice=dice)

    def dice_for(
        self, prepared: PreparedCheck, wanted: Callable[[CheckResult], bool]
    ) -> Sequence[int] | None:
        """What to type for a result that is `wanted`."""
        results = (prepared.roll(self.rng) for _ in range(TRIES))
        return next((each.typed for each in results if wanted(each)), None)
