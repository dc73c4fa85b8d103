"""Other names for sheet fields and scores, as found in a spreadsheet's headings."""

JOB_ALIASES = "role, job, trade, occupation, profession"
_ALIASES = {
    "level": "lvl, lv, lev",
    "xp": "exp, experience, experience points",
    "hp_max": "max hp, hp max, maximum hp, max hit points, full hp",
    "trade": f"title, {JOB_ALIASES}",
    "armour": "armor",
    "armor": "armour",
    "shield": "shield",
    "damage": "dmg",
    "loyalty": "loy, loyalty score, loyalty rating",
    "morale": "ml, morale score",
    "str": "strength",
    "int": "intelligence",
    "wis": "wisdom",
    "wil": "will, willpower",
    "dex": "dexterity",
    "con": "constitution",
    "cha": "charisma",
}


def aliases(key: str) -> str:
    """The key itself and its other names, with commas between them."""
    return f"{key},{_ALIASES.get(key, '')}"
