"""The code that runs games. A game's file names its engine, and holds that engine's book."""

from collections.abc import Callable, Mapping
from typing import Any

from rules.engines.blitz import house as blitz_house
from rules.engines.blitz.book import BlitzBook
from rules.engines.blitz.system import Blitz
from rules.engines.classic import house as classic_house
from rules.engines.classic.book import ClassicBook
from rules.engines.classic.system import Classic
from rules.engines.ix import house as ix_house
from rules.engines.ix.book import IxBook
from rules.engines.ix.system import Ix
from rules.rulebook import Rulebook

ENGINES: Mapping[str, Callable[[dict[str, Any]], Rulebook[Any]]] = {
    "classic": lambda data: Rulebook(
        ClassicBook.model_validate(data), Classic, classic_house.sections
    ),
    "ix": lambda data: Rulebook(IxBook.model_validate(data), Ix, ix_house.sections),
    "blitz": lambda data: Rulebook(BlitzBook.model_validate(data), Blitz, blitz_house.sections),
}
