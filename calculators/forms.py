"""The calculators' forms. Each builds the same input that the JSON endpoint takes."""

from typing import Any

from django import forms
from django.http import QueryDict

from calculators.party_lines import parse_share_line, parse_xp_line
from campaigns.web.fields import NumberField, ParsedField, dice_field, spec_field, xp_field
from campaigns.web.opposed_fields import LEGENDS, pool_of, side_fields
from rules import calculators, limits
from rules.calculators import POOL, Calculation
from rules.capabilities.opposition import SIDES
from rules.field_specs import FieldSpec
from rules.games import load_system, system_names
from rules.refusal import Refusal


def _lines(typed: str, most: int) -> list[str]:
    lines = [line.strip() for line in typed.splitlines() if line.strip()]
    if len(lines) > most or any(len(line) > limits.NAME for line in lines):
        raise Refusal(f"The limit is {most} lines, of {limits.NAME} characters each.")
    return lines


def _list_field(label: str, hint: str, most: int, required: bool = True) -> ParsedField:
    box = forms.Textarea({"rows": 5})
    return ParsedField(
        lambda typed: _lines(typed, most),
        label=label,
        help_text=hint,
        required=required,
        widget=box,
    )


class CalculatorForm(forms.Form):
    """The base of the calculators' forms."""

    title = ""
    verb = "Split"
    answer_template = ""
    """For an answer that the tools' page doesn't draw by itself."""
    use_required_attribute = False
    kept = ("amount", "parties", "xp", "characters", "retainers")
    """What is still typed in after choosing another game."""

    def __init__(self, query: QueryDict) -> None:
        super().__init__(
            query if "go" in query else None, initial={n: query[n] for n in self.kept if n in query}
        )
        self.games = {key: name for key, name in system_names().items() if self.serves(key)}
        self.game = query.get("game") or query.get("system", "")
        self.game = self.game if self.game in self.games else next(iter(self.games))
        self.system = load_system(self.game)
        self.fieldsets: dict[str, list[str]] = {}
        self.build(query)

    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        """Its fields under their legends. Most forms are one group, with none."""
        named = self.fieldsets or {"": list(self.fields)}
        return [(legend, [self[name] for name in names]) for legend, names in named.items()]

    def serves(self, game: str) -> bool:
        return True

    def build(self, query: QueryDict) -> None:
        raise NotImplementedError

    def question(self) -> Calculation:
        raise NotImplementedError


class SplitCalculatorForm(CalculatorForm):
    title = "Split treasure"

    def serves(self, game: str) -> bool:
        return bool(load_system(game).pay)

    def build(self, query: QueryDict) -> None:
        hint = "One to a line. Put any share but a full one after the name, as in “Tam 1/2”."
        self.fields["amount"] = forms.CharField(label="The hoard")
        self.fields["parties"] = _list_field("Who shares", hint, limits.PARTIES)

    def question(self) -> Calculation:
        parties = [parse_share_line(line) for line in self.cleaned_data["parties"]]
        amount = self.cleaned_data["amount"]
        return calculators.TreasureSplit(system=self.game, amount=amount, parties=parties)


class XpCalculatorForm(CalculatorForm):
    title = "Split XP"

    def serves(self, game: str) -> bool:
        rules = load_system(game).advancement
        return bool(rules and rules.divides_a_total)

    def build(self, query: QueryDict) -> None:
        most = limits.PARTIES // 2
        self.fields["xp"] = xp_field("XP", required=True)
        self.fields["characters"] = _list_field("Characters", "One to a line", most)
        self.fields["retainers"] = _list_field("Retainers", "One to a line", most, required=False)

    def question(self) -> Calculation:
        typed = self.cleaned_data
        parties = [parse_xp_line(name, retainer=False) for name in typed["characters"]]
        parties += [parse_xp_line(name, retainer=True) for name in typed["retainers"] or ()]
        return calculators.XpSplit(system=self.game, xp=typed["xp"], parties=parties)


class CheckCalculatorForm(CalculatorForm):
    title = "Roll a check"
    verb = "Roll"

    def serves(self, game: str) -> bool:
        system = load_system(game)
        return bool(system.every_check() or system.companies)

    def build(self, query: QueryDict) -> None:
        system, checks = self.system, self.system.every_check()
        self.checks = {key: check.label for key, check in checks.items()} or {POOL: "The Pool"}
        self.key = query.get("check", "")
        self.key = self.key if self.key in self.checks else next(iter(self.checks))
        check = checks.get(self.key)
        reads, of_employer = (check.reads, check.reads_of_employer) if check else ((), ())
        if system.companies and not check:
            of_employer = system.companies.pool_reads
        starts = system.scores.starting_scores(system.sheets.employer_sheet({}))
        scores = [track.spec(key, starts[key]) for key, track in system.scores.tracks.items()]
        self.field_specs = {
            "employer": [b for b in system.sheets.employer_fields if b.key in of_employer],
            "retainer": [b for b in (*scores, *system.sheets.retainer_fields) if b.key in reads],
            "options": list(check.field_specs if check else ()),
        }
        for whose, field_specs in self.field_specs.items():
            for spec in field_specs:
                field = self.fields[name := self._name(whose, spec)] = spec_field(spec)
                if name != spec.key:
                    field.label = f"The employer’s {spec.label}"
        if not check:
            hint = "One to a line: the role, and any Bond, as in “blade 2”."
            self.fields["company"] = _list_field("The Company", hint, limits.DICE, required=False)
        self.fields["dice"] = dice_field(help_text="The face of each die, by its number")

    def question(self) -> Calculation:
        typed, companies = self.cleaned_data, self.system.companies
        lines = typed.get("company") or ()
        return calculators.CheckRoll(
            system=self.game,
            check=self.key,
            employer=self._filled("employer"),
            retainer=self._filled("retainer"),
            company=[companies.read_member(line) for line in lines] if companies else [],
            dice=typed["dice"] and list(typed["dice"]),
            **self._filled("options"),
        )

    def _name(self, whose: str, spec: FieldSpec) -> str:
        """A field that both sheets have needs two boxes."""
        is_shared = any(spec.key == each.key for each in self.field_specs["retainer"])
        return f"employer_{spec.key}" if whose == "employer" and is_shared else spec.key

    def _filled(self, whose: str) -> dict[str, Any]:
        specs = self.field_specs[whose]
        typed = {spec.key: self.cleaned_data[self._name(whose, spec)] for spec in specs}
        return {key: value for key, value in typed.items() if value is not None}


class OpposedCalculatorForm(CalculatorForm):
    title = "Roll an opposed check"
    verb = "Roll"
    answer_template = "tools/opposed.html"

    def serves(self, game: str) -> bool:
        return bool(load_system(game).opposition)

    def build(self, query: QueryDict) -> None:
        assert self.system.opposition
        self.opposition, self.legends = self.system.opposition, LEGENDS
        for side in SIDES:
            fields = side_fields(self.opposition, side)
            self.fields.update(fields)
            self.fieldsets[LEGENDS[side]] = list(fields)

    def question(self) -> Calculation:
        asked: dict[str, Any] = {}
        for side in SIDES:
            asked[side] = pool_of(self.opposition, side, self.cleaned_data.get)
            asked[f"{side}_result"] = self.data.get(f"{side}_result", "").strip()
        return calculators.OpposedRoll(system=self.game, **asked)


class BudgetCalculatorForm(CalculatorForm):
    title = "Budget an encounter"
    verb = "Work it out"
    answer_template = "tools/budget.html"

    def serves(self, game: str) -> bool:
        return bool(load_system(game).encounters)

    def build(self, query: QueryDict) -> None:
        assert self.system.encounters
        self.encounters, rules = self.system.encounters, self.system.encounters.rules
        stages = [
            (k, f"{each.label}, from {each.from_xp:,} XP") for k, each in rules.stages.items()
        ]
        self.fields["stage"] = forms.ChoiceField(label="Stage", choices=stages)
        self.fields["difficulty"] = forms.ChoiceField(choices=list(rules.difficulties.items()))
        self.fields["party"] = NumberField(
            label="Characters", initial=rules.usual_party, min_value=1, max_value=limits.EMPLOYERS
        )
        self.fieldsets = {"": list(self.fields), "Foes to total": list(rules.foes)}
        self.fields.update({spec.key: spec_field(spec) for spec in self.encounters.foe_fields})

    def question(self) -> Calculation:
        typed = self.cleaned_data
        foes = {key: typed[key] for key in self.encounters.rules.foes if typed[key]}
        asked = {name: typed[name] for name in ("stage", "difficulty", "party")}
        return calculators.EncounterBudget(system=self.game, foes=foes or None, **asked)
