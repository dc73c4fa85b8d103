"""House rules as one TOML file, which groups can pass around. See docs/house-rules.md."""

import tomllib
from collections.abc import Collection, Iterable

import tomli_w
from pydantic import Field, ValidationError

from rules.frozen_model import FrozenModel
from rules.house.sections import HouseRules
from rules.house.toml_shape import check_shape
from rules.refusal import Refusal

FORMAT = 1
FENCE = "```"
"""Around a file that was passed on in a chat."""


class HouseFile(FrozenModel):
    """The schema of a house-rule file. Without `options`, the campaign keeps its own."""

    format: int = FORMAT
    game: str
    options: list[str] | None = None
    sections: dict[str, object] = Field(default_factory=dict)


def write(game: str, options: Iterable[str], house: HouseRules) -> str:
    file = {"format": FORMAT, "game": game, "options": list(options), "sections": house}
    return tomli_w.dumps(file, multiline_strings=True)


def read(text: str, game: str, options: Collection[str]) -> HouseFile:
    """A file for this game, which has these options. Its sections are still to be checked."""
    if "\N{REPLACEMENT CHARACTER}" in text:
        raise Refusal("Some letters in that file are garbled. Save it as UTF-8, and try again.")
    text = text.removeprefix("\N{BYTE ORDER MARK}").replace("\xa0", " ")
    if text.lstrip().startswith(FENCE):
        text = text.strip().removeprefix(FENCE).removeprefix("toml").removesuffix(FENCE)
    check_shape(text)
    try:
        written = tomllib.loads(text)
    except ValueError as fault:
        raise Refusal(f"That is not a TOML file: {fault}.") from None
    if str(written.get("format", FORMAT)) != str(FORMAT):
        raise Refusal(f"This Retinue reads house rules of format {FORMAT}. That file is newer.")
    try:
        file = HouseFile.model_validate(written)
    except ValidationError as faults:
        first = faults.errors()[0]
        raise Refusal(f"“{first['loc'][0]}”: {first['msg']}.") from None
    if file.game.strip().lower() != game:
        raise Refusal(f"Those rules are for “{file.game[:40]}”, and this campaign plays “{game}”.")
    if unknown := set(file.options or ()) - set(options):
        raise Refusal(f"This game has no option called “{min(unknown)[:40]}”.")
    return file
