"""Coins. An amount is always a whole number of the smallest one."""

import re
from fractions import Fraction
from functools import cached_property

from pydantic import PositiveInt

from rules import limits
from rules.numerals import NUMERAL, read_numeral, tidy
from rules.refusal import Refusal
from rules.value import Value
from rules.wording import MINUS

_PART = re.compile(rf"({NUMERAL}) ?(?:([^\W\d]+)\.?(?: pieces?| coins?)?)? ?(?:[,+;&]|and)? ?")


class Coin(Value):
    code: str
    name: str
    value: PositiveInt
    shown: bool = True


class Coinage(Value):
    main: str
    coins: tuple[Coin, ...]

    @cached_property
    def _values(self) -> dict[str, int]:
        return {word.lower(): coin.value for coin in self.coins for word in (coin.code, coin.name)}

    @cached_property
    def _shown(self) -> list[tuple[int, str]]:
        return sorted(((coin.value, coin.code) for coin in self.coins if coin.shown), reverse=True)

    @property
    def unit(self) -> int:
        """The main coin's worth."""
        return self._values[self.main.lower()]

    @property
    def smallest(self) -> str:
        """What an amount counts: "cp", or else a part of a coin such as "0.01 gf"."""
        return self.show(1).removeprefix("1 ")

    def parse(self, typed: str, bare: str = "") -> int:
        """Read "2 gp, 5 sp", "4.3gp" or "½ gp". A number alone is in `bare`, or the main coin."""
        text = tidy(typed)
        if text.startswith("-"):
            raise Refusal("An amount can’t be negative.")
        parts = list(_PART.finditer(text))
        if not parts or "".join(part[0] for part in parts) != text or re.search(r"\de\d", text):
            raise Refusal(f"“{typed.strip()}” is not an amount. Use digits, as in 12 {self.main}.")
        if len(parts) > 1 and not all(part[2] for part in parts):
            raise Refusal(f"Name the coin after each number in “{typed.strip()}”.")
        total = sum(
            (read_numeral(part[1]) * self._worth(part[2] or bare) for part in parts), Fraction()
        )
        if total.denominator != 1:
            raise Refusal(
                f"“{typed.strip()}” can’t be paid in whole coins. The smallest is {self.show(1)}."
            )
        return self.within_limit(int(total))

    def worth_of(self, word: str) -> int | None:
        """Of a coin's code or name, in lower case."""
        return self._values.get(word) or self._values.get(word.removesuffix("s"))

    def _worth(self, word: str) -> int:
        word = word or self.main.lower()
        if worth := self.worth_of(word):
            return worth
        codes = ", ".join(coin.code for coin in self.coins)
        raise Refusal(f"“{word}” is not a coin in this game. Use {codes}.")

    def within_limit(self, amount: int) -> int:
        if abs(amount) > limits.AMOUNT:
            raise Refusal(f"That would pass the limit of {self.show(limits.AMOUNT)}.")
        return amount

    def show(self, amount: int) -> str:
        """In the main coin and smaller ones: "1,833 gp 3 sp 3 cp", or else "12.50 gf"."""
        rest, parts = abs(amount), []
        for value, code in self._shown:
            count, rest = divmod(rest, value)
            if rest and value == self._shown[-1][0]:
                parts.append(f"{count:,}.{rest:0{len(str(value)) - 1}} {code}")
            elif count:
                parts.append(f"{count:,} {code}")
        return (MINUS if amount < 0 else "") + (" ".join(parts) or f"0 {self.main}")
