"""Coins. An amount is always a whole number of the smallest one."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property

from pydantic import PositiveInt

from rules import limits
from rules.frozen_model import FrozenModel
from rules.numerals import (
    NUMERAL,
    TIMES,
    TIMES_SIGN,
    SumTerm,
    read_numeral,
    read_sum,
    refuse_if_ambiguous,
    split_sum,
    tidy,
)
from rules.refusal import Refusal
from rules.wording import MINUS, join_names

THOUSAND = 1_000

_PART = re.compile(rf"({NUMERAL}) ?(?:([^\W\d]+)\.?(?: pieces?| coins?)?)? ?")
_LISTED = re.compile(r"(?:(?<=[^\W\d]|\.) ?,|,(?!\d)|[;&]|(?<![^\W\d])and(?![^\W\d]))(?: and\b)?")


class Coin(FrozenModel):
    """One denomination."""

    code: str
    name: str
    value: PositiveInt
    shown: bool = True


class Coinage(FrozenModel):
    """A game's coins. It parses and formats amounts of money."""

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

    def faults(self) -> Iterator[str]:
        """Why sums could not be read or written in these coins."""
        words = [word for coin in self.coins for word in {coin.code.lower(), coin.name.lower()}]
        for word in words:
            if words.count(word) > 1:
                yield f"“{word}” is there twice."
            if not re.fullmatch(r"[^\W\d_]{1,20}", word):
                yield f"“{word}” must be one word, of up to 20 letters."
        if self.main not in {coin.code for coin in self.coins}:
            yield f"The main coin, “{self.main}”, is not written as any of these."
        smallest = min((value for value, _ in self._shown), default=0)
        if not re.fullmatch("10*", str(smallest)):
            yield "The smallest coin that is used in totals must be worth 1, 10 or 100."

    def parse(self, typed: str, bare: str = "", *, asks: bool = True) -> int:
        """Read "2 gp, 5 sp", "½ gp" or "3 x 50 gp". A bare number is in `bare`, or the main coin.

        "1.200 gp" is refused as ambiguous, unless `asks` is off because the text is a stored one.
        """
        total = sum(count * self._worth(word) for word, count in self._parts(typed, bare, asks))
        if total < 0 or tidy(typed).startswith("-"):
            raise Refusal("An amount can’t be negative.")
        if total.denominator != 1:
            raise Refusal(
                f"“{typed.strip()}” can’t be paid in whole coins. The smallest is {self.show(1)}."
            )
        return self.within_limit(int(total))

    def count(self, typed: str) -> dict[str, int]:
        """How many of each coin an amount names, by code."""
        self.parse(typed)
        counts: dict[str, Fraction] = defaultdict(Fraction)
        for word, count in self._parts(typed, "", asks=True):
            counts[self._code(word or self.main.lower())] += count
        if any(count < 0 or count.denominator != 1 for count in counts.values()):
            raise Refusal(f"“{typed.strip()}” is not a whole number of each coin.")
        return {code: int(count) for code, count in counts.items() if count}

    def _code(self, word: str) -> str:
        names = {name.lower(): coin.code for coin in self.coins for name in (coin.code, coin.name)}
        return names.get(word) or names[word.removesuffix("s")]

    def value_of(self, code: str) -> int:
        return self._worth(code.lower())

    def total(self, counts: Mapping[str, int]) -> int:
        return sum(self.value_of(code) * count for code, count in counts.items())

    def show_counts(self, counts: Mapping[str, int]) -> str:
        """Coins as they are, the largest first: "1 pp, 32 gp and 11 sp"."""
        codes = sorted(filter(counts.get, counts), key=self.value_of, reverse=True)
        return join_names([f"{counts[code]:,} {code}" for code in codes], len(codes))

    def _parts(self, typed: str, bare: str, asks: bool) -> list[tuple[str, Fraction]]:
        """Each coin that an amount names, and how many of it."""
        text, quoted = tidy(typed), f"“{typed.strip()}”"
        summed = _LISTED.sub("+", text).rstrip("+ ")
        times = TIMES_SIGN if self.worth_of("x") else TIMES
        terms = [self._term(term, quoted) for term in split_sum(summed, times)]
        parts = [part for _, amount in terms for part in amount]
        # "60 + 175 gp" is plain, but "2 gp 5" and "60 + 5 sp" may each mean two things.
        worths = {self._worth(part[2] or bare) for part in parts}
        is_plain = len(parts) == len(terms) and len(worths) == 1 and text.startswith(summed)
        if not is_plain and not all(part[2] for part in parts):
            raise Refusal(f"Name the coin after each number in {quoted}.")
        for part in parts if asks else ():
            # A coin whose thousandths are shown after a dot must be read back in the same way.
            if not self._worth(part[2] or bare) == self._shown[-1][0] == THOUSAND:
                refuse_if_ambiguous(part[1])
        return [
            (part[2] or bare, count * read_numeral(part[1]))
            for count, amount in terms
            for part in amount
        ]

    def _term(self, term: SumTerm, quoted: str) -> tuple[Fraction, list[re.Match[str]]]:
        """How many times an amount counts, and each number of that amount with its coin."""
        *counts, amount = sorted(term.factors, key=lambda each: not re.fullmatch(NUMERAL, each))
        count, parts = read_sum("*".join(counts) or "1"), list(_PART.finditer(amount))
        is_read = parts and "".join(part[0] for part in parts) == amount
        if count is None or not is_read or re.search(r"\de\d", amount):
            raise Refusal(f"{quoted} is not an amount. Use digits, as in 12 {self.main}.")
        return term.sign * count, parts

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
