"""A classic check: the options that it offers, and what modifies it in a situation."""

from collections.abc import Iterator
from functools import lru_cache, partial

from rules.checks import NEW_FIGHT, Check, Modifier, PreparedCheck, Situation
from rules.dice import Die
from rules.engines.classic.book import ClassicBook
from rules.engines.classic.rolling import PreparedClassicCheck, Setup
from rules.engines.classic.schema.checks import CheckCircumstance, ClassicCheckRule, SheetNumber
from rules.field_specs import FieldSpec, Sheet
from rules.wording import signed

MOST_EDGE = 5
MOST_MODIFIER = 100
MOST_COUNTED = 100


class ClassicCheck(Check):
    """A check that a `ClassicCheckRule` describes."""

    def __init__(self, key: str, rule: ClassicCheckRule, book: ClassicBook) -> None:
        self.key, self.label, self.hint, self.track = key, rule.label, rule.hint, rule.track
        self.rule, self.book, self.kinds = rule, book, rule.kinds
        self.reads, self.reads_of_employer = tuple(self._reads()), tuple(self._reads_of_employer())
        self.in_battle, self.enough_passes = rule.in_battle, rule.enough_passes
        self.at_casualties = rule.in_battle or "casualties" in rule.called_for
        self.at_half_strength = dict(rule.options_for("casualties"))
        self.moods = frozenset(each.mood for each in rule.contexts.values() if each.mood)
        self.field_specs = tuple(self._fields())
        if rule.advantage:
            self.dice_hint = "With advantage or disadvantage, type both rolls."
        # A party's checks are of a few shapes, and each works out its odds once.
        self._prepared = lru_cache(maxsize=128)(partial(PreparedClassicCheck, rule))

    def _reads(self) -> Iterator[str]:
        yield from (source for source in self.rule.adds if source in self.book.tracks)
        yield from (each.field for each in self.rule.from_sheet if each.whose == "retainer")
        if (self.rule.hopeless_at, self.rule.fearless_at) != (None, None):
            yield self.track

    def _reads_of_employer(self) -> Iterator[str]:
        if "reaction" in self.rule.adds:
            yield self.book.leadership.attribute
        if "reputation" in self.rule.adds:
            yield "reputation"
        for each in self.rule.from_sheet:
            if each.whose == "employer" or each.or_leaders:
                yield each.field

    def _fields(self) -> Iterator[FieldSpec]:
        if occasions := tuple(self.rule.occasions.items()):
            yield FieldSpec("occasion", "Occasion", occasions[0][0], choices=occasions)
        for key, context in self.rule.contexts.items():
            yield self._circumstance_field(key, context)
        if self.rule.advantage:
            yield FieldSpec("advantage", "Advantage: roll twice, and keep the better", False)
            yield FieldSpec("disadvantage", "Disadvantage: keep the worse", False)
        if lent := [self._label(each.field) for each in self.rule.from_sheet if each.or_leaders]:
            yield FieldSpec("by_leader", f"A group, using its leader’s {' and '.join(lent)}", False)
        yield FieldSpec("modifier", "Modifier", 0, -MOST_MODIFIER, MOST_MODIFIER)
        if self.enough_passes:
            hint = "Checks that were passed earlier today no longer count."
            yield FieldSpec(NEW_FIGHT, "This is a new fight", False, hint=hint)
        if self.book.edge_die:
            hint = f"Each adds a d{self.book.edge_die}. Below 0 is Setback."
            yield FieldSpec("edge", "Edge", 0, -MOST_EDGE, MOST_EDGE, hint=hint)

    def _circumstance_field(self, key: str, context: CheckCircumstance) -> FieldSpec:
        where = " to the roll" if self._is_on_roll(context) else ""
        if context.range:
            steps = sorted(context.range.items(), reverse=True)
            choices = tuple((n, f"{word} ({signed(n)}{where})") for n, word in steps)
            return FieldSpec(key, context.label, 0, choices=choices)
        label = f"{context.label} ({signed(context.value)}{where})"
        if context.counted:
            return FieldSpec(key, label, 0, 0, MOST_COUNTED, hint="How many")
        hint = "Counted without a tick when the last roll said so." if context.mood else ""
        return FieldSpec(key, label, False, hint=hint)

    def _is_on_roll(self, context: CheckCircumstance) -> bool:
        return context.on_roll and self.rule.roll_under

    def _label(self, field: str) -> str:
        return self.book.fields[field].label if field in self.book.fields else field

    def prepare(self, situation: Situation) -> PreparedCheck:
        options = self.options_in(situation)
        on_roll = self._circumstances(situation, options, on_roll=True)
        setup = Setup(
            modifiers=tuple(each for each in self._modifiers(situation, options) if each.value),
            on_roll=tuple(each for each in on_roll if each.value),
            edge_dice=self._edge_dice(situation, options),
            advantage=options.get("advantage", 0) - options.get("disadvantage", 0),
            occasion=options.get("occasion", ""),
            hesitant=situation.hesitant,
            score=situation.scores.get(self.track),
            passes=0 if options.get(NEW_FIGHT) else situation.passes,
        )
        return self._prepared(setup)

    def _edge_dice(self, situation: Situation, options: Sheet) -> tuple[Die, ...]:
        if not self.book.edge_die:
            return ()
        edge: int = options["edge"]
        if situation.generous_terms and self.rule.edge_for_generous_terms:
            edge += 1
        label, sign = ("Edge", 1) if edge > 0 else ("Setback", -1)
        return (Die(self.book.edge_die, label, sign),) * abs(edge)

    def _modifiers(self, situation: Situation, options: Sheet) -> Iterator[Modifier]:
        for source in self.rule.adds:
            if source == "reaction":
                leadership = self.book.leadership
                reaction = leadership.value_for(leadership.reaction, situation.employer)
                yield Modifier(self._label(leadership.attribute or "reaction"), reaction)
            elif source == "reputation":
                yield Modifier("bad reputation", situation.employer.get("reputation", 0))
            else:
                yield Modifier(self.book.tracks[source].label, situation.scores.get(source, 0))
        for number in self.rule.from_sheet:
            yield self._from_sheet(number, situation, options.get("by_leader", False))
        yield from situation.reputation
        yield from self._circumstances(situation, options, on_roll=False)
        yield Modifier("modifier", options["modifier"])

    def _from_sheet(self, number: SheetNumber, situation: Situation, by_leader: bool) -> Modifier:
        label, sheet = self._label(number.field), situation.retainer
        if number.whose == "employer":
            label, sheet = f"employer’s {label}", situation.employer
        elif number.or_leaders and by_leader:
            label, sheet = f"leader’s {label}", situation.employer
        value = (
            self.book.modifier(sheet, number.field) if number.as_modifier else sheet[number.field]
        )
        return Modifier(label, value * number.times)

    def _circumstances(
        self, situation: Situation, options: Sheet, on_roll: bool
    ) -> Iterator[Modifier]:
        for key, context in self.rule.contexts.items():
            if self._is_on_roll(context) == on_roll:
                times = options[key] or context.mood in situation.moods
                value = options[key] if context.range else context.value * times
                yield Modifier(context.label.lower(), value)
