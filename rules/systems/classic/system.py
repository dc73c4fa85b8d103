from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random

from rules.checks import Modifier, Situation
from rules.dice import dice_of
from rules.effects import Answer, Ask, Gift, Leave, MarkPlace, SetTerms
from rules.field_specs import Sheet
from rules.folk import Crowd
from rules.kinds import KINDS
from rules.shares import show_share
from rules.steps import look_up
from rules.systems.base import Applicant, Built, Event, Profile, System, Troop
from rules.systems.classic.advancement import ClassicAdvancement
from rules.systems.classic.applicants import Applicants
from rules.systems.classic.book import Book
from rules.systems.classic.checks import ClassicCheck
from rules.systems.classic.sheets import AC_PIVOT, Sheets
from rules.terms import USUAL_PAYDAY, Terms

WORST_REPUTATION = -2


class Classic(System):
    advancement: ClassicAdvancement
    has_armour_class = True

    def __init__(self, book: Book, switched_on: frozenset[str]) -> None:
        self.book, self.switched_on = book, switched_on
        super().__init__(book)
        self.switches, self.stand_ins, self.tracks = book.switches, book.stand_ins, book.tracks
        self.sheets = Sheets(book, book.combat.descending and "ascending_ac" not in switched_on)
        self.ac_descends = self.sheets.descending
        self.employer_fields = tuple(self.sheets.employer_fields())
        self.retainer_fields = tuple(self.sheets.retainer_fields())
        self.hiring = ClassicCheck("hiring", book.hiring, book)
        self.checks = {key: ClassicCheck(key, rule, book) for key, rule in book.checks.items()}
        self.sources = book.applicants.sources
        self.search_dice = dice_of(book.applicants.dice)
        self.stay_home = frozenset({"mercenary"} if book.mercenaries else ())
        self.causes = {key: mark.label for key, mark in book.marks.items()}
        self.troops = dict(_troops(book))
        experience = book.experience
        grows = experience.for_retainers and self._uses("xp_growth")
        self.advancement = ClassicAdvancement(self.sheets, grows)
        if key := experience.after_adventure:
            self.after_adventure = (self.checks[key], {"occasion": experience.occasion})
        self.reputation_clock = book.reputation_clock if self._uses("reputation_clock") else None
        self.rewards_generous_terms = self._uses("generous_terms") and any(
            rule.edge_for_generous_terms for rule in book.checks.values()
        )

    def _uses(self, rule: str) -> bool:
        """A rule that has no switch always applies."""
        return rule in self.switched_on or rule not in self.switches

    def employer_sheet(self, values: Sheet) -> Sheet:
        return self._levelled(super().employer_sheet(values))

    def retainer_sheet(self, values: Sheet) -> Sheet:
        return self._levelled(super().retainer_sheet(values))

    def _levelled(self, sheet: Sheet) -> Sheet:
        """Anyone with a class is of level 1 at least, and has the XP for their level.

        XP that was filled in this way follows the level down again, if that is corrected.
        """
        if (character_class := self.book.classes.get(sheet["class"])) and character_class.xp:
            sheet["level"] = level = max(sheet["level"], 1)
            own = 0 if sheet["xp"] in character_class.xp[level - 1 :] else sheet["xp"]
            sheet["xp"] = max([own, *character_class.xp[: level - 1]])
        return sheet

    def employer_profile(self, sheet: Sheet) -> Profile:
        return self.sheets.employer_profile(sheet)

    def retainer_profile(self, sheet: Sheet, kind: str) -> Profile:
        return self.sheets.retainer_profile(sheet, kind)

    def starting_scores(self, employer: Sheet) -> dict[str, int]:
        tracks = self.book.tracks
        return {key: t.clamp(look_up(t.start, employer["cha"])) for key, t in tracks.items()}

    def usual_terms(self, kind: str) -> Terms:
        if kind == "mercenary":
            return Terms(per="month", payday="month")
        leadership, per = self.book.leadership, self.book.applicants.per
        share = leadership.junior_share if KINDS[kind].takes_share else Fraction()
        return Terms(
            per=per,
            share=share,
            from_cut=leadership.from_cut and 0 < share <= 1,
            upkeep=0 if kind == "animal" else self.book.upkeep,
            payday=USUAL_PAYDAY[per],
        )

    def build(self, choices: Sheet, kind: str) -> Built:
        built, rules = super().build(choices, kind), self.book.applicants
        if kind != "retainer" or not rules.wage_is_usual:
            return built
        wage = look_up(rules.wage, built.sheet["level"])
        return built._replace(terms=replace(built.terms, wage=wage))

    def applicants(
        self,
        source: str,
        faces: Sequence[int],
        *,
        large_town: bool,
        party: Sequence[Sheet],
        known: str,
        rng: Random,
    ) -> list[Applicant]:
        count = sum(faces) * (self.book.applicants.large_town_times if large_town else 1)
        top_level = max((sheet["level"] for sheet in party), default=1)
        crowd = Applicants(self.advancement, Crowd(rng, known, self.folk))
        return [crowd.applicant(source, count, top_level) for _ in range(count)]

    def with_armour_class(self, sheet: Sheet, figures: Sequence[int]) -> Sheet:
        is_descending = len(figures) == 1 and self.sheets.descending
        wanted = AC_PIVOT - figures[0] if is_descending else figures[-1]
        better_by = sheet["ac_bonus"] + wanted - self.sheets.ascending_ac(sheet)
        return self.retainer_sheet(sheet | {"ac_bonus": better_by})

    def capacity(self, employer: Sheet) -> int:
        leadership = self.book.leadership
        slots = look_up(leadership.capacity, employer["cha"])
        if leadership.capacity_adds_proficiency:
            slots += self.sheets.proficiency(employer)
        return max(slots, 0)

    def objection(self, employer: Sheet, retainer: Sheet) -> str | None:
        if retainer["level"] <= employer["level"] - self.book.leadership.levels_below:
            return None
        return (
            f"A retainer of level {retainer['level']} won’t follow "
            f"an employer of level {employer['level']}."
        )

    def expected_share(self, employer: Sheet, retainer: Sheet) -> Fraction:
        leadership = self.book.leadership
        junior = retainer["level"] < employer["level"]
        return leadership.junior_share if junior else leadership.equal_share

    def standing(self, marks: Mapping[str, int]) -> tuple[Modifier, ...]:
        totals = (
            (mark, mark.each * marks.get(cause, 0)) for cause, mark in self.book.marks.items()
        )
        return tuple(
            Modifier(mark.label, total if mark.floor is None else max(total, mark.floor))
            for mark, total in totals
            if total
        )

    def react(self, event: Event, situation: Situation) -> tuple[Ask, ...]:
        questions = self.book.events.get(event, ())
        if event == "death" and self.book.wergild_per_level and self._uses("wergild"):
            amount = self.book.wergild_per_level * max(situation.retainer["level"], 1)
            answers = (
                Answer(
                    label="Pay", effects=(Gift(kind="wergild", amount=amount * situation.deaths),)
                ),
                Answer(label="Leave unpaid", effects=(MarkPlace(cause="wergild"),)),
            )
            text = "left kin. Unpaid wergild counts against hiring here."
            return (*questions, Ask(topic="", text=text, answers=answers))
        return questions

    def review(self, before: Situation, after: Situation, share: Fraction) -> tuple[Ask, ...]:
        gained: int = after.retainer["level"] - before.retainer["level"]
        return self.react("level_gained", after) * gained + self._rank(before, after, share)

    def _rank(self, before: Situation, after: Situation, share: Fraction) -> tuple[Ask, ...]:
        was, now = ((each.employer, each.retainer) for each in (before, after))
        leaves = Answer(label="Leaves", effects=(Leave(how="moved on"),))
        answers: tuple[Answer, ...] = (leaves, Answer(label="Stays"))
        expected = self.expected_share(*now)
        if self.objection(*now):
            if self.objection(*was):
                return ()
            text = "has outgrown their employer, and by the rules will no longer follow."
        elif expected not in {self.expected_share(*was), share}:
            text = f"now expects a share of {show_share(expected)}, and has {show_share(share)}."
            change = Answer(
                label=f"Make it {show_share(expected)}", effects=(SetTerms(share=expected),)
            )
            answers = (change, leaves, Answer(label="Keep the terms"))
        elif _is_equal(after) and before.retainer["level"] < before.employer["level"]:
            text = "has caught up with their employer in level."
        else:
            return ()
        return (Ask(topic="rank", text=text, answers=answers),)

    def reputed(self, employer: Sheet, by: int) -> Sheet:
        return employer | {"reputation": min(max(employer["reputation"] + by, WORST_REPUTATION), 0)}


def _is_equal(situation: Situation) -> bool:
    return bool(situation.retainer["level"] == situation.employer["level"])


def _troops(book: Book) -> Iterator[tuple[str, Troop]]:
    unarmoured = AC_PIVOT - next(iter(book.combat.armour.values())).ac
    for name, soldier in book.mercenaries.items():
        for folk, wage in soldier.monthly.items():
            label = name if folk == "human" else f"{folk.capitalize()} {name.lower()}"
            sheet = {"trade": label, "ac_bonus": unarmoured - soldier.ac, "damage": "d6"}
            terms = Terms(wage, "month", payday="month")
            yield label, Troop(label, "mercenary", sheet, {"morale": soldier.morale}, terms)
    for name, wage in book.specialists.items():
        yield (
            name,
            Troop(name, "hireling", {"trade": name}, {}, Terms(wage, "month", payday="month")),
        )
