"""The schema of blitz.toml."""

from pydantic import Field, PositiveInt

from rules.capabilities.recruiting import CandidateSource
from rules.frozen_model import FrozenModel
from rules.steps import Steps
from rules.system import GameBook, Switch
from rules.tracks import Track


class BlitzRole(FrozenModel):
    """A Retainer's role, such as Archer, with its starting figures."""

    label: str
    hits_on: int = Field(ge=2, le=6)
    speed: int
    weapon: str
    banks_guard: bool = False


class Weapon(FrozenModel):
    """A kind of weapon and its range."""

    label: str
    reach: int
    missile: bool = False
    never_adjacent: bool = False


class BlitzClass(FrozenModel):
    """A Character's class. The tables are read by level."""

    label: str
    capacity: Steps[int]
    split_cap: Steps[int] = {1: 2}
    bought_slot_from: int | None = None
    has_reserve: bool = False
    never_splits: bool = False


class Guild(FrozenModel):
    """A guild, with its perk and its own kind of Retainer."""

    label: str
    retainer: str
    role: str
    perk: str
    hit_points: int = 0


class Pick(FrozenModel):
    """An upgrade that can be taken `most` times, and only by `role` if one is given."""

    label: str
    text: str
    most: PositiveInt = 1
    role: str | None = None
    reminder: str = ""


class Combos(FrozenModel):
    """How many dice make a Set, and how many a Straight."""

    set: PositiveInt
    straight: PositiveInt


class BlitzBook(GameBook):
    """The whole data file."""

    switches: dict[str, Switch]
    stand_ins: dict[str, str]
    combos: Combos
    chain: PositiveInt
    distinguished_at: PositiveInt
    tracks: dict[str, Track]
    sources: dict[str, CandidateSource]
    roles: dict[str, BlitzRole]
    weapons: dict[str, Weapon]
    classes: dict[str, BlitzClass]
    guilds: dict[str, Guild]
    picks: dict[str, Pick]
