"""Reading one game's TOML file, and saying what is wrong with a bad one."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources.abc import Traversable
from typing import Any

from pydantic import ConfigDict, ValidationError, field_validator

from rules.engines import ENGINES
from rules.frozen_model import FrozenModel, key_and_reason
from rules.rulebook import Rulebook


class BadGameFile(Exception):
    """Its message has a line for each fault, with the file, the key and the reason."""


class Heading(FrozenModel):
    """What a menu needs of a game. The other keys are for its engine to read."""

    model_config = ConfigDict(extra="allow")

    name: str
    engine: str = "classic"
    menu_position: int = 1_000

    @field_validator("engine")
    @classmethod
    def _is_known(cls, engine: str) -> str:
        if engine not in ENGINES:
            raise ValueError(f"The engines are {', '.join(ENGINES)}.")
        return engine


class GameFile:
    """A game's data file. All but its heading is checked only when the game is first needed."""

    def __init__(self, file: Traversable) -> None:
        self.file_name, self.key = file.name, file.name.removesuffix(".toml")
        with self._explaining_faults():
            self.heading = Heading(**tomllib.loads(file.read_text(encoding="utf-8-sig")))

    def place_in_menu(self) -> tuple[int, str]:
        return self.heading.menu_position, self.key

    def rulebook(self) -> Rulebook[Any]:
        book = self.heading.model_dump(exclude={"engine", "menu_position"})
        with self._explaining_faults():
            return ENGINES[self.heading.engine](book)

    @contextmanager
    def _explaining_faults(self) -> Iterator[None]:
        try:
            yield
        except ValidationError as invalid:
            faults = ((self.file_name, *key_and_reason(fault)) for fault in invalid.errors())
            lines = (": ".join(filter(None, parts)) for parts in faults)
            raise BadGameFile("\n".join(lines)) from None
        except (tomllib.TOMLDecodeError, UnicodeDecodeError) as fault:
            raise BadGameFile(f"{self.file_name}: It is not TOML in UTF-8: {fault}") from None
