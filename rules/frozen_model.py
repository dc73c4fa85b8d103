"""The base class of the rules' pydantic models."""

import tomllib
from importlib.resources import files
from typing import Self

from pydantic import BaseModel, ConfigDict
from pydantic_core import ErrorDetails


class FrozenModel(BaseModel):
    """An immutable pydantic model that rejects unknown keys."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @classmethod
    def read(cls, package: str | None, name: str) -> Self:
        """From a TOML file that ships inside a package."""
        text = files(package or "rules").joinpath(name).read_text(encoding="utf-8")
        return cls.model_validate(tomllib.loads(text))


def key_and_reason(fault: ErrorDetails) -> tuple[str, str]:
    """Such as "checks.morale.dice", and a sentence. A fault of the whole model has no key."""
    key = ".".join(map(str, fault["loc"]))
    if fault["type"] == "extra_forbidden":
        return key, "There is no such key."
    return key, fault["msg"].removeprefix("Value error, ")
