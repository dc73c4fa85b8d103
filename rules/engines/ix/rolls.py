"""Skill checks, with pools of narrative dice."""

from rules.capabilities.rolls import Rolls, SheetCheck, Sort, check_key
from rules.checks import PreparedCheck, Situation
from rules.engines.ix.book import IxBook, IxCheckRule
from rules.engines.ix.checks import (
    ADDED_DICE,
    Pool,
    PreparedPoolCheck,
    TraitCheck,
    add_dice,
    add_difficulty,
    difficulty_fields,
    upgrade_dice,
)
from rules.engines.ix.sheets import CHARACTERISTICS, read_skills
from rules.engines.ix.symbols import parse_net
from rules.field_specs import FieldSpec, Sheet

OUTCOMES = IxCheckRule(label="", hint="", good="Succeeds", bad="Fails", text="", answers=())


class SkillCheck(SheetCheck):
    """The higher of rank and characteristic gives the dice, and the lower upgrades them."""

    dice_label, dice_hint = TraitCheck.dice_label, TraitCheck.dice_hint
    read_dice = staticmethod(parse_net)
    rule = OUTCOMES

    def __init__(self, rolls: "IxRolls", sort: Sort, label: str, rank: int, usual: str) -> None:
        self.key = check_key(sort, label)
        self.book, self.field_specs = rolls.book, rolls.field_specs
        self.sort, self.label, self.rank, self.usual = sort, label, rank, usual

    def prepare(self, situation: Situation) -> PreparedCheck:
        options, pool = self.options_in(situation), Pool()
        key = (self.sort == "skill" and options["characteristic"]) or self.usual
        lower, higher = sorted((situation.retainer[key], self.rank))
        pool["ability"], pool["mastery"] = upgrade_dice(higher, lower)
        why = [f"{key.capitalize()} {situation.retainer[key]}"]
        why += [f"{self.label} {self.rank}"] if self.rank else []
        add_difficulty(self.book, options, pool, why)
        add_dice(pool, why, "Added", options["boons"])
        add_dice(pool, why, "Added", -options["banes"])
        return PreparedPoolCheck(self, pool, tuple(why), ())

    def is_good(self, succeeded: bool) -> bool:
        return succeeded


class IxRolls(Rolls):
    """Each skill on a sheet, and each characteristic alone for what is untrained."""

    has_checks = True

    def __init__(self, book: IxBook) -> None:
        self.book = book
        self.usual = {name.casefold(): key for name, key in book.skills.items()}
        choices = (("", "Its usual one"), *((key, key.capitalize()) for key in CHARACTERISTICS))
        self.field_specs = (
            *difficulty_fields(book),
            FieldSpec("characteristic", "A skill’s characteristic", "", choices=choices),
            *ADDED_DICE,
        )

    def checks(self, sheet: Sheet, kind: str) -> dict[str, SheetCheck]:
        if kind == "vehicle":
            return {}
        best = max(CHARACTERISTICS, key=lambda key: sheet[key])
        found = [SkillCheck(self, "ability", key.capitalize(), 0, key) for key in CHARACTERISTICS]
        for name, rank in read_skills(sheet["skills"]).items():
            usual = self.usual.get(name.casefold(), best)
            found.append(SkillCheck(self, "skill", name, rank, usual))
        return {check.key: check for check in found}
