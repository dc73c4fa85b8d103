"""What an amendment changes, in words for its preview, the journal and the recap."""

from collections.abc import Iterator, Mapping

from retainers.models import Expedition, Participant
from rules.money import Coinage

Figures = Mapping[str, str]


def of_expedition(expedition: Expedition, coinage: Coinage) -> Figures:
    loot = expedition.coins + sum(worth for _, worth, _ in expedition.valuables)
    return {
        "days": f"{expedition.began}–{expedition.ended}",
        "loot": coinage.show(loot),
        "to the fund": coinage.show(expedition.to_the_fund),
        "rate": f"×{expedition.hazard / 100:g}",
    }


def of_participant(row: Participant, went: bool, level: int, coinage: Coinage) -> Figures:
    """`level` is the one that they have today."""
    fate = "went and came back" if row.died_on is None else f"died on day {row.died_on}"
    return {
        "": fate if went else "stayed at home",
        "wages": coinage.show(row.wages + row.fee),
        "upkeep": coinage.show(row.upkeep),
        "treasure": coinage.show(row.coins + row.in_kind),
        "bonus": coinage.show(row.bonus),
        "XP": f"{row.xp:,}",
        "level": str(level),
    }


def lines(name: str, before: Figures, after: Figures) -> Iterator[str]:
    """One line, or none if the figures are the same."""
    moved = [
        f"{label} {after[label]}, not {was}" if label else f"{after[label]} after all"
        for label, was in before.items()
        if was != after[label]
    ]
    if moved:
        yield f"{name}: {'; '.join(moved)}."
