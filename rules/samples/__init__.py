"""The parts of the sample campaign that are written in a game's own terms."""

from rules.capabilities.equipment import Carrier
from rules.capabilities.recruiting import NewHire
from rules.field_specs import Sheet
from rules.samples.settings import SampleCharacter, SampleServant
from rules.system import System
from rules.terms import Terms

SERVANT_CHOICES = {
    "hireling": {"role": "cook", "package": "follower"},
    "mercenary": {"role": "guard"},
}

COMPANIES: tuple[tuple[str, Sheet, tuple[tuple[str, str], ...]], ...] = (
    (
        "Aldric the Bold",
        {"class": "knight", "level": 5, "guild_priest": True},
        (("blade", "Wenna"), ("blade", "Hob"), ("shieldbearer", "Old Garrick"), ("priest", "Osk")),
    ),
    (
        "Mirel Ashgrove",
        {"class": "chancellor", "level": 3, "guild_alchemist": True},
        (("archer", "Ysolde"), ("archer", ""), ("alchemist", "Pell"), ("halberdier", "")),
    ),
    ("Dunstan Pike", {"class": "ranger", "level": 3}, (("archer", "Nessa"), ("blade", "Cobb"))),
)
"""Each leader's name and sheet, and the kind and name of each of their recruits."""
LEVY_ROLES = ("archer", "blade", "halberdier", "shieldbearer")
ALIGNMENTS = ("Lawful good", "Chaotic good", "Neutral", "Lawful neutral")
CAPTAIN: Sheet = {"class": "chancellor"}


def employer_sheet(system: System, who: SampleCharacter) -> Sheet:
    fields = system.sheets.employer_layout.by_key
    sheet: Sheet = {"level": who.level, "concept": who.concept, "trade": who.concept, "xp": 0}
    if "alignment" in fields:
        sheet["alignment"] = ALIGNMENTS[who.nth_class % len(ALIGNMENTS)]
    if "class" in fields:
        classes = fields["class"].choices
        sheet["class"] = classes[who.nth_class % len(classes)][0]
    for spec in filter(None, map(fields.get, ("cha", "wil"))):
        sheet[spec.key] = round(int(spec.default) + (spec.most - int(spec.default)) * who.charm)
    return sheet


def servant(system: System, who: SampleServant) -> NewHire:
    """A game that builds sheets ignores their hit points and wage."""
    kind, trade = who.kind, who.trade
    if not system.recruiting.builder:
        wage = round(who.wage * system.coinage.unit)
        carrier = Carrier({"trade": trade, "hp_max": who.hp}, kind)
        creature = system.equipment.as_creature(carrier, stated=carrier.sheet)
        return NewHire(creature.sheet, system.scores.fitting(creature.scores, kind), Terms(wage))
    built = system.recruiting.build(SERVANT_CHOICES.get(kind, {}), kind)
    return built._replace(sheet=built.sheet | {"role": trade}) if kind == "animal" else built


def monster_xp(xp: int) -> Sheet:
    """An expedition's XP options, in a game that gives XP for monsters."""
    return {"other_xp": xp}
