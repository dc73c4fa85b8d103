import tomllib
from importlib.resources import files
from typing import Self

from pydantic import BaseModel, ConfigDict


class Value(BaseModel):
    """Rules data: validated when read, never changed afterwards, and strict about typos."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @classmethod
    def read(cls, package: str | None, name: str) -> Self:
        """From a TOML file that ships inside a package."""
        text = files(package or "rules").joinpath(name).read_text(encoding="utf-8")
        return cls.model_validate(tomllib.loads(text))
