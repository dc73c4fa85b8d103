"""Candidates, troops and usual terms in a classic game."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rules.capabilities.recruiting import (
    ANYONE,
    MOST_SHOWN,
    Applicant,
    Job,
    NewHire,
    Recruiting,
    Search,
)
from rules.engines.classic import jobs
from rules.engines.classic.advancement import ClassicAdvancement
from rules.engines.classic.applicants import ORDINARY, ApplicantSearch
from rules.engines.classic.schema.recruiting import at_size
from rules.field_specs import Sheet
from rules.kinds import NOT_PEOPLE
from rules.people import PeopleTables, Personality, PersonGenerator, default_tables
from rules.searches import Save, SearchPlan, Supply
from rules.steps import look_up
from rules.terms import USUAL_PAYDAY, Terms, show_wage
from rules.throws import Throw

HEADINGS = {"hireling": "Hirelings", "mercenary": "Mercenaries", "retainer": "Adventurers"}


class ClassicRecruiting(Recruiting):
    """Candidates are rolled up, and troops come from the book's price list."""

    def __init__(self, advancement: ClassicAdvancement) -> None:
        self.advancement, self.sheets, self.book = advancement, advancement.sheets, advancement.book
        self.rules = rules = self.book.applicants
        self.sources, self.sizes, self.lifestyles = rules.sources, rules.sizes, rules.lifestyles
        self.jobs = dict(self._jobs())
        self.troops = {troop.label: troop for troop in jobs.price_list(self.sheets)}

    def _jobs(self) -> Iterator[tuple[str, Job]]:
        for key, job in self.rules.jobs.items():
            wage = job.wage and show_wage(job.wage, job.per or self.rules.per, self.book.coinage)
            yield key, Job(job.label, HEADINGS[job.kind], wage or "")
        for key, each in self.book.classes.items():
            if key not in self.rules.jobs:
                yield key, Job(each.label, HEADINGS["retainer"])

    def usual_terms(self, kind: str) -> Terms:
        if kind == "mercenary" and self.rules.mercenaries_monthly:
            return Terms(per="month", payday="month")
        leadership, per = self.book.leadership, self.rules.per
        share = leadership.usual_share(kind)
        return Terms(
            per=per,
            share=share,
            from_cut=leadership.from_cut and 0 < share <= 1,
            upkeep=0 if kind in NOT_PEOPLE else self.book.upkeep,
            payday=USUAL_PAYDAY[per],
        )

    def build(self, choices: Sheet, kind: str) -> NewHire:
        sheet, terms = self.sheets.retainer_sheet(choices), self.usual_terms(kind)
        if kind == "retainer" and self.rules.wage_is_usual:
            terms = replace(terms, wage=look_up(self.rules.wage, self.sheets.level(sheet)))
        return NewHire(sheet, {}, terms)

    def asking_terms(self, sheet: Sheet, kind: str, name: str) -> Terms:
        """The wage of their job, or else that of their level. Soldiers with no job have none."""
        terms = self.usual_terms(kind)
        called = {text.casefold().rstrip("s 0123456789") for text in (sheet["trade"], name)}
        for job in self.rules.jobs.values():
            if job.wage is not None and job.label.casefold().rstrip("s") in called:
                return replace(terms, wage=job.wage, per=job.per or self.rules.per)
        if kind not in ("retainer", "hireling"):
            return terms
        return replace(terms, wage=look_up(self.rules.wage, self.sheets.level(sheet)))

    @property
    def tables(self) -> PeopleTables:
        return self.people or default_tables(self.book.folk)

    def jobs_at(self, source: str, size: str) -> Mapping[str, Job]:
        finds, here = self.rules.sources[source].finds, jobs.at_size_of(self.book, size)
        classes = self.jobs.keys() - self.rules.jobs.keys()
        keys = {
            "hirelings": set(here),
            "jobs": set(here),
            "adventurers": classes - {self.sheets.classless},
            "all": classes | set(here),
        }[finds]
        anyone = {} if finds == "jobs" else {"": ANYONE}
        return anyone | {key: job for key, job in self.jobs.items() if key in keys}

    def plan(self, search: Search) -> SearchPlan:
        source, size = self.rules.sources[search.source], self.sizes[search.size]
        job = self.rules.jobs.get(search.job, ORDINARY)
        has_own_cost = source.is_paid and job.cost is not None
        days = (source.is_paid and job.days) or source.days
        plan = SearchPlan(
            supply=Supply(Throw.parse(source.percent or self.rules.dice), self._chance(search.job)),
            times=1 if source.percent else size.times,
            out_of=size.available if source.percent else None,
            least_percent=source.least_percent,
            cost=(job.cost if has_own_cost else source.cost) or 0,
            fee=Throw.parse(at_size(source.fee, search.size))
            if source.fee and not has_own_cost
            else None,
            save=self._save(source.save, search) if source.save else None,
            days=Throw.parse(days) if days and not source.by_the_week else None,
            weeks=search.weeks if source.by_the_week else 0,
        )
        if job.number:
            supply = Supply.parse(at_size(job.number, search.size))
            return replace(plan, supply=supply, times=1, out_of=None)
        return plan

    def _chance(self, key: str) -> int:
        is_class = key in self.book.classes and key not in self.rules.jobs
        return self.rules.demihuman_chance if is_class and jobs.is_rare(self.book, key) else 100

    def _save(self, attribute: str, search: Search) -> Save:
        """The seeker's, or else the best in the party."""
        field = self.book.fields[attribute]
        sheets = [search.seeker] if search.seeker else search.party
        return Save(field.label, max((each[attribute] for each in sheets), default=field.default))

    def applicants(self, search: Search, count: int, generator: PersonGenerator) -> list[Applicant]:
        rolling = ApplicantSearch(self.advancement, search, generator)
        return [rolling.applicant() for _ in range(count)]

    def group(self, search: Search, heads: int) -> Applicant | None:
        job = self.rules.jobs.get(search.job)
        if not job or job.kind == "retainer" or not (job.as_group or search.rivals > MOST_SHOWN):
            return None
        troop = jobs.as_troop(self.sheets, job)
        nameless = Personality(troop.label, troop.gear, "", "", "", "")
        return Applicant(nameless, troop.sheet, troop.terms, troop.scores, troop.kind, heads)
