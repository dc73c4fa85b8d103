"""Reading what a party has found, and whom it has beaten, from one line of text."""

import re
from typing import NamedTuple

from rules import limits
from rules.capabilities.equipment import Equipment
from rules.items import Stack, counted, split_list
from rules.money import Coinage
from rules.numerals import parse_whole
from rules.refusal import Refusal
from rules.wording import sentence_case

_XP = re.compile(r"(?i)(?P<name>.*?)[ ,(]*(?P<xp>[0-9][0-9,]*) ?xp(?P<each> each)?\)?")
_PRICE_STARTS = re.compile(r"(?i)[ ,]+(?:\(|worth |for |at )?(?=[0-9½¼¾])")
_EACH = re.compile(r"(?i) each\)?$|\)$")
_ARTICLE = re.compile(r"(?i)^an? ")
_MAGIC = re.compile(r"\+[0-9]")


class Foe(NamedTuple):
    name: str
    xp: int


def read(text: str, coinage: Coinage, equipment: Equipment) -> list[Stack | Foe]:
    """Such as "200 sp, a ruby 50 gp, Sword +1, 4 ghouls 100 xp"."""
    found: list[Stack | Foe] = []
    for part in _entries(text, coinage):
        if foe := _XP.fullmatch(part):
            times = counted(foe["name"]).number if foe["each"] else 1
            found.append(Foe(foe["name"] or "Foes", parse_whole(foe["xp"], 0, limits.XP) * times))
        elif _is_money(part, coinage):
            found += [coins(coinage, equipment, *each) for each in coinage.count(part).items()]
        else:
            found.append(_thing(part, coinage, equipment))
    if any(len(each.name) > limits.NAME for each in found):
        raise Refusal(f"The limit is {limits.NAME} characters for a name.")
    return found


def coins(coinage: Coinage, equipment: Equipment, code: str, number: int) -> Stack:
    return _worth(equipment.coins(code, number), coinage.value_of(code))


def _entries(text: str, coinage: Coinage) -> list[str]:
    """A figure after a comma belongs to a name that has none yet, as in "a crown, 500 gp"."""
    entries: list[str] = []
    for part in split_list(text.replace(";", "\n")):
        last = entries[-1] if entries else ""
        is_bare = last and not (_XP.fullmatch(last) or _is_money(last, coinage))
        is_price = _is_money(part, coinage) and not _MAGIC.search(last)
        is_xp = (foe := _XP.fullmatch(part)) and not foe["name"]
        if is_bare and (is_price or is_xp) and not _priced(last, coinage):
            entries[-1] += f" {part}"
        else:
            entries.append(part)
    return entries


def _is_money(text: str, coinage: Coinage) -> bool:
    """Whether it has only figures and the names of coins, however well it adds up."""
    words = set(re.findall(r"[^\W\d½¼¾]+", text.lower())) - {"x", "and", "pieces", "coins"}
    return bool(re.search(r"[\d½¼¾]", text)) and all(map(coinage.worth_of, words))


def _priced(part: str, coinage: Coinage) -> tuple[str, str] | None:
    """Its name and its price, if it ends in a sum that names a coin."""
    for start in _PRICE_STARTS.finditer(part):
        price = _EACH.sub("", part[start.end() :])
        if _is_money(price, coinage) and price[-1].isalpha():
            return part[: start.start()], price
    return None


def _thing(part: str, coinage: Coinage, equipment: Equipment) -> Stack:
    name, price = _priced(part, coinage) or (part, "")
    named = counted(sentence_case(_ARTICLE.sub("", name)))
    worth = coinage.parse(price) if price else 0
    if not part.lower().rstrip(")").endswith(" each"):
        named = Stack(name) if worth % named.number else named
        worth //= named.number
    coinage.within_limit(worth * named.number)
    return _worth(equipment.identified(named), worth)


def _worth(stack: Stack, worth: int) -> Stack:
    sort = "treasure" if worth and stack.traits.sort == "unknown" else stack.traits.sort
    return stack._replace(traits=stack.traits.model_copy(update={"worth": worth, "sort": sort}))
