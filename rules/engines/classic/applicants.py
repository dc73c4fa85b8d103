"""Rolling up the people who answer a call for retainers."""

from fractions import Fraction

from rules.capabilities.recruiting import Applicant, Search
from rules.engines.classic import jobs
from rules.engines.classic.advancement import ClassicAdvancement
from rules.engines.classic.schema.classes import ClassicClass
from rules.engines.classic.schema.recruiting import JobRule
from rules.field_specs import Sheet
from rules.people import PersonGenerator
from rules.steps import look_up
from rules.terms import Terms
from rules.throws import Throw

ORDINARY = JobRule(label="")
"""For someone who lives by a trade, and will take what work there is."""


class ApplicantSearch:
    """Rolls up the applicants of one search."""

    def __init__(
        self, advancement: ClassicAdvancement, search: Search, generator: PersonGenerator
    ) -> None:
        self.advancement, self.sheets, self.book = advancement, advancement.sheets, advancement.book
        self.search, self.generator, self.rng = search, generator, generator.rng
        self.rules = self.book.applicants
        self.source = self.rules.sources[search.source]
        self.top_level = max(map(self.sheets.level, search.party), default=1)

    def applicant(self) -> Applicant:
        key = self.search.job
        if key in self.rules.jobs:
            return self._for_job(self.rules.jobs[key])
        if key:
            return self._adventurer(key, 0 if key == self.sheets.classless else self._level(1))
        if not (self.source.levels and self.book.classes) or self.source.finds == "hirelings":
            return self._for_job(self._any_job())
        level, one_in = self._level(0), self.rules.demihuman_one_in
        if one_in and not self.rng.randrange(one_in):
            return self._adventurer(self._class(demihuman=True), max(level, 1))
        if level:
            return self._adventurer(self._class(), level)
        if self.source.finds == "adventurers":
            return self._adventurer(self.sheets.classless, 0)
        return self._for_job(ORDINARY)

    def _level(self, least: int) -> int:
        """One that the party's best could lead, if the source finds any such."""
        by_employer = self.rules.levels_by_employer
        odds = look_up(by_employer, self.top_level) if by_employer else self.source.levels
        most = jobs.highest_led(self.book, self.top_level)
        levels = [level for level, weight in enumerate(odds) if weight and level >= least]
        levels = [level for level in levels if level <= most] or levels[:1]
        return self.rng.choices(levels, [odds[each] for each in levels])[0] if levels else least

    def _any_job(self) -> JobRule:
        here = [job for job in jobs.at_size_of(self.book, self.search.size).values() if job.odds]
        return self.rng.choices(here, [job.odds for job in here])[0] if here else ORDINARY

    def _class(self, demihuman: bool = False) -> str:
        """Where demihumans are not rare, they are drawn with the rest."""
        keys = list(self.book.classes)[1:]
        if self.rules.demihuman_one_in:
            keys = [key for key in keys if jobs.is_rare(self.book, key) == demihuman] or keys
        weights = [self.rules.class_odds.get(key, 1) for key in keys]
        return self.rng.choices(keys, weights if any(weights) else None)[0]

    def _for_job(self, job: JobRule) -> Applicant:
        if job.level and self.book.classes:
            sheet, gear, ancestry = self._classed(self._class(), job.level)
        else:
            sheet, gear, ancestry = self._unclassed(job)
        if job.hit_points:
            sheet["hp_max"] = max(Throw.parse(job.hit_points).roll(self.rng), 1)
        sheet = self.sheets.retainer_sheet(sheet | jobs.sheet_values(self.sheets, job))
        wage = self._asking_wage(self.sheets.level(sheet)) if job.wage is None else job.wage
        share = self._share(sheet)
        if job.kind != "retainer":
            stays_home = job.per == "month"
            share = Fraction() if stays_home else self.book.leadership.usual_share(job.kind)
        return Applicant(
            personality=self.generator.personality(job.gear or gear, ancestry),
            sheet=sheet,
            asks=Terms(wage, job.per or self.rules.per, share),
            scores=jobs.scores(self.book, job),
            kind=job.kind,
        )

    def _adventurer(self, key: str, level: int) -> Applicant:
        values, gear, ancestry = self._classed(key, level) if level else self._unclassed(ORDINARY)
        sheet = self.sheets.retainer_sheet(values)
        terms = Terms(self._asking_wage(level), self.rules.per, self._share(sheet))
        return Applicant(self.generator.personality(gear, ancestry), sheet, terms)

    def _unclassed(self, job: JobRule) -> tuple[Sheet, str, str]:
        """The sheet, gear and ancestry. One whose job brings no gear has that of a trade."""
        sheet, gear = self.sheets.rolled(self.rng), ""
        if classless := self.book.classes.get(self.sheets.classless):
            sheet["hp_max"] = self.rng.randint(1, classless.hit_die)
        if not job.gear and (job is ORDINARY or job.kind == "retainer"):
            trade = self.generator.trade()
            sheet |= jobs.fitting(self.sheets, {"trade": trade.name, "damage": trade.damage})
            gear = f"{trade.weapon}, {trade.gear}"
        # A job that is paid by level says no more of someone than their own trade does.
        if job.wage is not None or "trade" not in sheet:
            sheet["trade"] = job.label
        return sheet, gear, ""

    def _classed(self, key: str, level: int) -> tuple[Sheet, str, str]:
        character_class = self.book.classes[key]
        top = min(
            self.book.levels.highest, len(character_class.xp) + 1 if character_class.xp else level
        )
        level = max(min(level, top), 1)
        sheet = self._attributes(character_class) | {"class": key, "level": level}
        sheet["hp_max"] = sum(
            self.advancement.hit_points(sheet, each, self.rng.randint(1, character_class.hit_die))
            for each in range(1, level + 1)
        )
        if not (character_class.kits and self.rules.bring_gear):
            return sheet, "", character_class.ancestry
        kit = self.rng.choice(character_class.kits)
        return (
            sheet | jobs.fitting(self.sheets, kit.model_dump()),
            kit.gear,
            character_class.ancestry,
        )

    def _attributes(self, character_class: ClassicClass) -> Sheet:
        """As rolled, but with the best of them where the class wants them."""
        sheet, fields = (
            self.sheets.retainer_sheet(self.sheets.rolled(self.rng)),
            self.book.attributes,
        )
        others = [key for key in fields if key not in character_class.primes]
        self.rng.shuffle(others)
        rolls = sorted((sheet[key] for key in fields), reverse=True)
        for key, roll in zip((*dict.fromkeys(character_class.primes), *others), rolls, strict=True):
            sheet[key] = fields[key].clamp(max(roll, character_class.needs.get(key, roll)))
        return sheet

    def _share(self, sheet: Sheet) -> Fraction:
        is_equal = "level" in sheet and sheet["level"] >= self.top_level
        return self.book.leadership.equal_share if is_equal else self.book.leadership.junior_share

    def _asking_wage(self, level: int) -> int:
        usual = look_up(self.rules.wage, level)
        wage = Fraction(usual * look_up(self.rules.competition, self.search.rivals), 100)
        if wage == usual:
            return usual
        small_coin = min(
            coin.value
            for coin in self.book.coinage.coins
            if coin.value * 10 >= self.book.coinage.unit and coin.shown
        )
        return max(round(wage / small_coin), 1) * small_coin
