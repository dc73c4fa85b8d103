"""A classic game, put together from its book and a campaign's switches."""

from rules.capabilities.pay import Pay
from rules.capabilities.scores import Scores
from rules.checks import Situation
from rules.effects import Answer, Ask, ChangeReputation, Gift, MarkPlace
from rules.engines.classic.advancement import ClassicAdvancement
from rules.engines.classic.book import ClassicBook
from rules.engines.classic.checks import ClassicCheck
from rules.engines.classic.equipment import ClassicEquipment
from rules.engines.classic.events import rulings_for
from rules.engines.classic.hiring import ClassicHiring
from rules.engines.classic.leadership import ClassicLeadership
from rules.engines.classic.recruiting import ClassicRecruiting
from rules.engines.classic.rolls import ClassicRolls
from rules.engines.classic.sheets import ClassicSheets
from rules.engines.classic.switches import with_switches
from rules.factors import Line
from rules.field_specs import Sheet
from rules.system import Event, System
from rules.wording import format_number


class ClassicScores(Scores):
    """Scores that start from the employer's CHA."""

    def __init__(self, book: ClassicBook, generous_terms: bool) -> None:
        self.book, self.tracks = book, book.tracks
        self.read_by = book.leadership.attribute
        self.checks = {key: ClassicCheck(key, rule, book) for key, rule in book.checks.items()}
        for key, rule in book.checks.items():
            if "adventure" in rule.called_for:
                self.after_adventure = (self.checks[key], dict(rule.options_for("adventure")))
        self.rewards_generous_terms = generous_terms and any(
            rule.edge_for_generous_terms for rule in book.checks.values()
        )

    def starting_scores(self, employer: Sheet) -> dict[str, int]:
        tracks, value_for = self.book.tracks, self.book.leadership.value_for
        return {key: track.clamp(value_for(track.start, employer)) for key, track in tracks.items()}

    def base(self, key: str, employer: Sheet) -> Line:
        line, attribute = super().base(key, employer), self.read_by
        if not attribute:
            return line
        by = f"{self.book.fields[attribute].label} {format_number(employer.get(attribute, 0))}"
        return line._replace(label=f"{line.label}, for the employer’s {by}")


class Classic(System):
    """A game of classes, levels and summed dice."""

    def __init__(self, book: ClassicBook, switched_on: frozenset[str]) -> None:
        super().__init__(book)
        self.switches, self.switched_on = book.switches, switched_on
        self.book = book = with_switches(book, self._uses)
        self.stand_ins = book.stand_ins
        self.stay_home = frozenset({"mercenary"} if book.applicants.mercenaries_stay_home else ())
        sheets = ClassicSheets(book, book.combat.descending and "ascending_ac" not in switched_on)
        advancement = ClassicAdvancement(sheets)
        self.sheets = sheets
        self.scores = ClassicScores(book, self._uses("generous_terms"))
        self.recruiting = recruiting = ClassicRecruiting(advancement)
        self.equipment = ClassicEquipment(recruiting, switched_on)
        self.rolls = ClassicRolls(sheets.combat)
        self.leadership = ClassicLeadership(sheets)
        if book.hiring:
            self.hiring = ClassicHiring(book, self._uses("reputation_clock"))
        self.pay = Pay()
        if book.has_xp:
            self.advancement = advancement

    def _uses(self, rule: str) -> bool:
        """A rule that has no switch always applies."""
        return rule in self.switched_on or rule not in self.switches

    def react(self, event: Event, situation: Situation) -> tuple[Ask, ...]:
        questions = rulings_for(self.book, event, situation)
        if not self.hiring:
            questions = tuple(each for each in questions if not _is_about_reputation(each))
        if event == "death" and self.book.wergild_per_level and self._uses("wergild"):
            amount = self.book.wergild_per_level * max(situation.retainer["level"], 1)
            answers = (
                Answer(
                    label="Pay", effects=(Gift(kind="wergild", amount=amount * situation.deaths),)
                ),
                Answer(label="Leave unpaid", effects=(MarkPlace(cause="wergild"),)),
            )
            text = "left kin."
            text += " Unpaid wergild counts against hiring here." if self.hiring else ""
            return (*questions, Ask(topic="", text=text, answers=answers))
        return questions


def _is_about_reputation(question: Ask) -> bool:
    """Whether all that it can do is to change a reputation, which only a hiring roll reads."""
    effects = [effect for answer in question.answers for effect in answer.effects]
    return bool(effects) and all(isinstance(each, ChangeReputation) for each in effects)
