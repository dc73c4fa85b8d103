"""Rest, Service Marks, and the improvements that they buy."""

from collections.abc import Callable

from rules.checks import Situation
from rules.effects import Answer, Ask, ChangeSheet, Effect, SetHitPoints, SetTerms, Shift
from rules.engines.ix import sheets
from rules.engines.ix.book import IxBook, RetainerTemplate
from rules.engines.ix.checks import raised_wage
from rules.field_specs import FieldSpec, Sheet
from rules.kinds import NOT_PEOPLE
from rules.moves import Move, MoveResult
from rules.refusal import Refusal

FieldsFor = Callable[[Situation], tuple[FieldSpec, ...]]
TRAITS = ("loyalty", "dedication", "flexibility")
CAUSES = ("a major undertaking", "surviving real danger", "long and faithful service")


def moves(book: IxBook) -> dict[str, Move]:
    improve = Improvements(book)
    cause = FieldSpec("cause", "For", CAUSES[0], choices=tuple((each, each) for each in CAUSES))
    return {
        "rest": Move("Full rest", _rest, _can_recover, for_everyone=True),
        "mark": Move("Service Mark", _award_mark, _is_a_person, lambda _: (cause,)),
        "trait": improve.move("Improve a trait", improve.trait, improve.trait_fields),
        "skill": improve.move("Improve a skill", improve.skill, improve.skill_fields),
        "profile": improve.move("A more capable profile", improve.profile, improve.profile_fields),
        "signature": improve.move("A signature ability", improve.signature, _text("Ability")),
        "follower": improve.move("Becomes a follower", improve.follower, _text("Serves for")),
    }


def _can_recover(situation: Situation) -> bool:
    return bool(0 <= situation.hp < situation.retainer["hp_max"])


def _rest(situation: Situation) -> MoveResult:
    sheet = situation.retainer
    if situation.hp < 0:
        raise Refusal("Rest does nothing at negative Wounds. They must be healed to 0 first.")
    hp = max(min(situation.hp + sheet["might"], sheet["hp_max"]), situation.hp)
    return MoveResult(f"rested, and is at {hp} of {sheet['hp_max']} Wounds", (SetHitPoints(to=hp),))


def _is_a_person(situation: Situation) -> bool:
    return situation.kind not in NOT_PEOPLE


def _award_mark(situation: Situation) -> MoveResult:
    marks = ChangeSheet.of(marks=situation.retainer["marks"] + 1)
    return MoveResult(f"earned a Service Mark for {situation.options['cause']}", (marks,))


def _text(label: str) -> FieldsFor:
    return lambda _: (FieldSpec("text", label, ""),)


def _typed(situation: Situation) -> str:
    if not situation.options["text"]:
        raise Refusal("This can’t be left empty.", "text")
    return str(situation.options["text"])


class Improvements:
    """The moves that spend Service Marks."""

    def __init__(self, book: IxBook) -> None:
        self.book, self.cost = book, book.marks_per_improvement

    def move(
        self, label: str, make: Callable[[Situation], MoveResult], field_specs: FieldsFor
    ) -> Move:
        def paid_for(situation: Situation) -> MoveResult:
            if (marks := situation.retainer["marks"]) < self.cost:
                raise Refusal(
                    f"An improvement takes {self.cost} Service Marks, and they have {marks}."
                )
            line, effects = make(situation)
            spent = ChangeSheet.of(marks=marks - self.cost)
            return MoveResult(f"spent {self.cost} Service Marks{line}", (spent, *effects))

        hint = f"This spends {self.cost} Service Marks."
        return Move(
            label, paid_for, lambda each: each.retainer["marks"] >= self.cost, field_specs, hint
        )

    def trait_fields(self, situation: Situation) -> tuple[FieldSpec, ...]:
        labels = tuple((key, f"{self.book.tracks[key].label} +1") for key in TRAITS)
        return (FieldSpec("trait", "Trait", TRAITS[0], choices=labels),)

    def trait(self, situation: Situation) -> MoveResult:
        key = situation.options["trait"]
        track = self.book.tracks[key]
        if situation.scores[key] >= track.most:
            raise Refusal(f"{track.label} is at its most, {track.most}, already.", "trait")
        return MoveResult("", (Shift(track=key, by=1, reason="Service Marks"),))

    def skill_fields(self, situation: Situation) -> tuple[FieldSpec, ...]:
        known = [(name, name) for name in sheets.read_skills(situation.retainer["skills"])]
        choices = (*known, ("new", "A new one"))
        hint = "A name here is used in place of the choice."
        return (
            FieldSpec("skill", "Skill", choices[0][0], choices=choices),
            FieldSpec("text", "Or a new one, by name", "", hint=hint),
        )

    def skill(self, situation: Situation) -> MoveResult:
        skills, options = sheets.read_skills(situation.retainer["skills"]), situation.options
        is_named = options["text"] or options["skill"] == "new"
        typed = _typed(situation) if is_named else options["skill"]
        if "," in typed or ";" in typed:
            raise Refusal("Name one skill, with no comma or semicolon.", "text")
        name = next((each for each in skills if each.casefold() == typed.casefold()), typed)
        if skills.get(name) == sheets.HIGHEST_RANK:
            raise Refusal(f"{name} is at its highest rank, {sheets.HIGHEST_RANK}, already.", "text")
        skills[name] = skills.get(name, 0) + 1
        return self._competence(
            f" on {name} {skills[name]}", situation, skills=sheets.show_skills(skills)
        )

    def profile_fields(self, situation: Situation) -> tuple[FieldSpec, ...]:
        better = tuple((key, each.label) for key, each in self._better(situation.retainer).items())
        if not better:
            raise Refusal("No stat template is more capable than theirs.")
        fights = self.book.templates[situation.retainer["template"]].fights
        alike = min(better, key=lambda each: self.book.templates[each[0]].fights != fights)
        return (FieldSpec("template", "Becomes", alike[0], choices=better),)

    def _better(self, sheet: Sheet) -> dict[str, RetainerTemplate]:
        def wage(template: RetainerTemplate) -> int:
            return self.book.tiers[template.tier].wage

        now = wage(self.book.templates[sheet["template"]])
        return {key: each for key, each in self.book.templates.items() if wage(each) > now}

    def profile(self, situation: Situation) -> MoveResult:
        """Nothing that they have already gets worse, and their agreed duties stand."""
        key, old = situation.options["template"], situation.retainer
        template, roles = self.book.templates[key], self.book.roles.values()
        usual = next(role for role in roles if role.template == key)
        role = next((role for role in roles if role.label == old["role"]), usual)
        new, skills = sheets.from_template(self.book, key, role), sheets.read_skills(old["skills"])
        for name, rank in sheets.read_skills(new["skills"]).items():
            skills[name] = max(skills.get(name, 0), rank)
        numbers = ("resistance", "hp_max", *sheets.CHARACTERISTICS)
        changes = {name: max(old[name], new.get(name, 0)) for name in numbers}
        changes |= {"template": key, "skills": sheets.show_skills(skills)}
        return self._competence(f" to become a {template.label}", situation, **changes)

    def signature(self, situation: Situation) -> MoveResult:
        abilities = "; ".join(filter(None, [situation.retainer["signature"], _typed(situation)]))
        return self._competence(f" on {_typed(situation)}", situation, signature=abilities)

    def follower(self, situation: Situation) -> MoveResult:
        bond = _typed(situation)
        effects: tuple[Effect, ...] = (ChangeSheet.of(bond=bond),)
        if situation.terms.wage:
            answers = (
                Answer(label="No wage", effects=(SetTerms(wage=0),)),
                Answer(label="Keep the wage"),
            )
            effects += (Ask(topic="terms", text="now serves for more than coin.", answers=answers),)
        return MoveResult(f", and is now a follower, for {bond}", effects)

    def _competence(self, line: str, situation: Situation, **changes: object) -> MoveResult:
        """A real jump in competence raises the wage that they expect."""
        terms, effects = situation.terms, [ChangeSheet.of(**changes)]
        if not terms.wage:
            return MoveResult(line, tuple(effects))
        template = self.book.templates[str(changes.get("template", situation.retainer["template"]))]
        by_tier = self.book.tiers[template.tier].wage if terms.per == "day" else 0
        wage = max(raised_wage(self.book, terms.wage), by_tier)
        label = f"Raise to {self.book.coinage.show(wage)}"
        answers = (
            Answer(label=label, effects=(SetTerms(wage=wage),)),
            Answer(label="Keep the wage"),
        )
        text = "has grown more capable, and expects a raise. The sum is a stand-in."
        return MoveResult(line, (*effects, Ask(topic="terms", text=text, answers=answers)))
