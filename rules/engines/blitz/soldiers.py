"""A Retainer's sheet, and the stats that follow from it."""

from collections import Counter
from collections.abc import Iterator

from rules.capabilities.sheets import Profile
from rules.engines.blitz.book import BlitzBook
from rules.field_specs import FieldSpec, Sheet
from rules.refusal import Refusal

SIDES = 6


def kinds_of_recruit(book: BlitzBook) -> dict[str, str]:
    """The four roles, then each guild's own Retainer."""
    guilds = {
        key: f"{g.retainer} ({book.roles[g.role].label}, by guild)"
        for key, g in book.guilds.items()
    }
    return {key: role.label for key, role in book.roles.items()} | guilds


def recruit(book: BlitzBook, kind: str) -> Sheet:
    guild = book.guilds.get(kind)
    return {"role": guild.role, "guild": kind} if guild else {"role": kind, "guild": ""}


def field_specs(book: BlitzBook) -> Iterator[FieldSpec]:
    roles = tuple((key, role.label) for key, role in book.roles.items())
    weapons = tuple((key, weapon.label) for key, weapon in book.weapons.items())
    most = book.tracks["bond"].most
    yield FieldSpec("weapon", "Weapon", "usual", choices=(("usual", "The role’s own"), *weapons))
    yield FieldSpec("armour", "Armour", "light", choices=(("light", "Light"), ("none", "None")))
    yield FieldSpec("elite_hp", "An elite’s extra Hit Points", 0, 0, 20)
    yield FieldSpec("rend", "Rend", 1, 1, 10)
    yield FieldSpec("role", "Role", roles[0][0], choices=roles, by_the_rules=True)
    yield FieldSpec("guild", "Guild", "", by_the_rules=True)
    yield FieldSpec("bond", "Bond", 0, 0, most, by_the_rules=True)
    yield FieldSpec("best_bond", "Highest Bond", 0, 0, most, by_the_rules=True)
    yield FieldSpec("picks", "Picks", "", by_the_rules=True)
    yield FieldSpec("wounds", "Wounds", "", by_the_rules=True)
    yield FieldSpec("reserve", "In Reserve", False, by_the_rules=True)


def hit_range(hits_on: int) -> str:
    return str(SIDES) if hits_on == SIDES else f"{hits_on}–{SIDES}"


class Soldier:
    """One Retainer's stats, worked out from their role, weapon and picks."""

    def __init__(self, book: BlitzBook, sheet: Sheet) -> None:
        self.book, self.sheet = book, sheet
        self.role, self.guild = book.roles[sheet["role"]], book.guilds.get(sheet["guild"])
        self.picks = Counter(sheet["picks"].split())
        self.weapon = book.weapons[
            self.role.weapon if sheet["weapon"] == "usual" else sheet["weapon"]
        ]
        self.shoots = book.weapons[self.role.weapon].missile
        self.distinguished: bool = sheet["best_bond"] >= book.distinguished_at
        self.hits_on = self.role.hits_on - self.distinguished
        self.picks_left: int = sheet["best_bond"] - self.picks.total()
        self.can_attack = not (self.shoots and sheet["weapon"] == "none")
        self.title = self.guild.retainer if self.guild else self.role.label

    @property
    def hp_max(self) -> int:
        trained = self.guild.hit_points if self.guild else 0
        armour = self.sheet["armour"] == "light"
        return int(1 + armour + trained + self.picks["tougher"] + self.sheet["elite_hp"])

    @property
    def speed(self) -> int:
        return self.role.speed + self.picks["fleet"] + self.picks["mounted"]

    @property
    def reach(self) -> int:
        if self.sheet["weapon"] == "none":
            return self.weapon.reach
        return (
            self.weapon.reach + self.picks["keener_eye" if self.weapon.missile else "extra_range"]
        )

    def validate(self) -> None:
        """Refuse a build that the rules forbid, with the rule."""
        for key, known in (("guild", self.book.guilds), ("picks", self.book.picks)):
            if unknown := set(self.sheet[key].split()) - known.keys():
                raise Refusal(f"“{min(unknown)}” is not one of {', '.join(known)}.", key)
        if self.weapon.missile and not self.shoots:
            raise Refusal(f"A {self.role.label} can’t use {self.weapon.label.lower()}.", "weapon")
        for key, count in self.picks.items():
            pick = self.book.picks[key]
            if pick.role not in {None, self.sheet["role"]}:
                menu = self.book.roles[pick.role or ""].label
                raise Refusal(
                    f"{pick.label} is on the {menu}’s menu, not the {self.role.label}’s.", "pick"
                )
            if count > pick.most and self.picks_left >= 0:
                times = "once" if pick.most == 1 else f"{pick.most} times"
                raise Refusal(f"{pick.label} can be taken only {times}.", "pick")
        if self.picks_left < 0:
            raise Refusal("Each step of Bond gives one pick, and they have none left.", "pick")

    @property
    def line(self) -> str:
        reach = f"Range {self.reach}" + (", never adjacent" if self.weapon.never_adjacent else "")
        parts = [
            f"Hits on {hit_range(self.hits_on)}" if self.can_attack else "Disarmed: can’t attack",
            f"Speed {self.speed}" + (", mounted" if self.picks["mounted"] else ""),
            reach if self.can_attack else "",
            f"Rend {self.sheet['rend']}" if self.sheet["rend"] > 1 else "",
        ]
        return " · ".join(filter(None, parts))

    def notes(self) -> dict[str, str]:
        notes = {self.guild.retainer: self.guild.perk} if self.guild else {}
        for key, count in self.picks.items():
            pick = self.book.picks[key]
            notes[pick.label + (f" ×{count}" if count > 1 else "")] = pick.text
        return notes

    def profile(self) -> Profile:
        title = (
            self.title
            + (", Distinguished" if self.distinguished else "")
            + (", in Reserve" if self.sheet["reserve"] else "")
        )
        progress = f"Picks to make: {self.picks_left}" if self.picks_left else ""
        return Profile(title, self.line, self.hp_max, progress)
