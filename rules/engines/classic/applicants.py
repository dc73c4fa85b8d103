"""Rolling up the people who answer a call for retainers."""

from fractions import Fraction

from rules.capabilities.recruiting import Applicant
from rules.engines.classic.advancement import ClassicAdvancement
from rules.engines.classic.schema.classes import ClassicClass, Kit
from rules.field_specs import Sheet, fill
from rules.people import PersonGenerator
from rules.steps import look_up
from rules.terms import Terms


class ApplicantSearch:
    """Rolls up the applicants of one search."""

    def __init__(self, advancement: ClassicAdvancement, generator: PersonGenerator) -> None:
        self.advancement, self.sheets, self.book = advancement, advancement.sheets, advancement.book
        self.generator, self.rng = generator, generator.rng

    def applicant(self, source: str, rivals: int, top_level: int) -> Applicant:
        """One of `rivals` who apply, of a level that the party's best could lead."""
        rules, leadership = self.book.applicants, self.book.leadership
        weights = rules.sources[source].levels[: max(top_level - leadership.levels_below, 0) + 1]
        level = self.rng.choices(range(len(weights)), weights)[0]
        demihuman = rules.demihuman_one_in and not self.rng.randrange(rules.demihuman_one_in)
        if demihuman:
            level = max(level, 1)
        key = self._class(bool(demihuman)) if level else self.sheets.classless
        character_class = self.book.classes[key]
        sheet: Sheet = {"class": key, "level": level, **self._abilities(character_class)}
        sheet["xp"] = max(character_class.xp[: max(level - 1, 0)], default=0)
        sheet["hp_max"] = self._hit_points(sheet, character_class)
        if character_class.kits:
            kit = self.rng.choice(character_class.kits)
        else:
            trade = self.generator.trade()
            kit = Kit(damage=trade.damage, gear=f"{trade.weapon}, {trade.gear}")
            sheet["trade"] = trade.name
        return Applicant(
            personality=self.generator.personality(kit.gear, character_class.ancestry),
            sheet=fill(self.sheets.retainer_fields, sheet | kit.model_dump()),
            asks=Terms(
                wage=self._asking_wage(level, rivals),
                per=rules.per,
                share=leadership.equal_share if level >= top_level else leadership.junior_share,
            ),
        )

    def _class(self, demihuman: bool) -> str:
        classes = list(self.book.classes.items())[1:]
        suited = [each for each in classes if (each[1].ancestry != "human") == demihuman]
        return self.rng.choice(suited or classes)[0]

    def _abilities(self, character_class: ClassicClass) -> dict[str, int]:
        """3d6 each, with the best rolls where the class wants them."""
        abilities = self.book.attributes
        rolls = sorted(sum(self.rng.randint(1, 6) for _ in range(3)) for _ in abilities)
        scores = {ability: rolls.pop() for ability in character_class.primes}
        self.rng.shuffle(rolls)
        scores |= {ability: rolls.pop() for ability in abilities if ability not in scores}
        table = self.book.abilities.from_3d6
        return {
            ability: look_up(table, score)
            if table
            else max(score, character_class.needs.get(ability, 0))
            for ability, score in scores.items()
        }

    def _hit_points(self, sheet: Sheet, character_class: ClassicClass) -> int:
        if not sheet["level"]:
            return self.rng.randint(1, character_class.hit_die)
        return sum(
            self.advancement.hit_points(sheet, level, self.rng.randint(1, character_class.hit_die))
            for level in range(1, sheet["level"] + 1)
        )

    def _asking_wage(self, level: int, rivals: int) -> int:
        rules = self.book.applicants
        wage = Fraction(look_up(rules.wage, level) * look_up(rules.competition, rivals), 100)
        small_coin = max(self.book.coinage.unit // 10, 1)
        return max(round(wage / small_coin), 1) * small_coin
