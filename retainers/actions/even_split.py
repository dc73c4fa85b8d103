"""Splitting the party's bills and refunds evenly between its characters."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from campaigns.acts import Draft
from retainers.models import Employer, Entry
from rules.bills import split_evenly

PAID_IN = "Part of the party’s bill"
COVERED = f"{PAID_IN}, and what other purses lacked"
PAID_OUT = "Part of what the party got back"


class BillPart(NamedTuple):
    """One character's part of a bill."""

    character: Employer
    amount: int
    memo: str


class EvenSplit:
    """Tracks the even splits within one act, whose ledger rows are not saved yet."""

    def __init__(self, act: Draft) -> None:
        self.act = act
        *characters, self.party = Employer.of(act.campaign).party_last()
        self._characters = [act.own(each) for each in characters if not each.fate]
        self._put_in_now = Counter[UUID]()
        self._transfers = Entry.of(act.campaign).not_undone().filter(kind="transfer")
        self._paid_in = self._transfers.filter(payee=self.party, memo__in=[PAID_IN, COVERED])

    @property
    def characters(self) -> list[Employer]:
        """Those who share the bills."""
        return [each for each in self._characters if not each.fate and not each.away]

    @property
    def means(self) -> int:
        return sum(max(each.purse, 0) for each in self.characters)

    def collect(self, amount: int) -> list[BillPart]:
        """Even parts, as far as each purse goes. The odd coins start where the last bill's ended.

        Post the parts in this order: the last row tells the next act whose turn it is.
        """
        in_turn = sorted(self.characters, key=lambda each: each.rank <= self._last_rank)
        tracked = self.act.campaign.tracks_purses
        amounts = split_evenly(
            amount, [max(each.purse, 0) if tracked else amount for each in in_turn]
        )
        fair = -(-amount // len(in_turn))
        parts = [
            BillPart(each, part, COVERED if part > fair else PAID_IN)
            for each, part in zip(in_turn, amounts, strict=True)
        ]
        parts.sort(key=lambda part: part.amount)
        self._last_rank = parts[-1].character.rank
        self._put_in_now.update({part.character.id: part.amount for part in parts})
        return parts

    def give_back(self, amount: int) -> list[BillPart]:
        """Even parts, up to what each has put in. The rest was the fund's, and stays there."""
        put_in = {
            each: max(self._put_in_before[each.id] + self._put_in_now[each.id], 0)
            for each in self.characters
        }
        most_first = sorted(put_in, key=put_in.__getitem__, reverse=True)
        amounts = split_evenly(amount, [put_in[each] for each in most_first])
        parts = [BillPart(*pair, PAID_OUT) for pair in zip(most_first, amounts, strict=True)]
        self._put_in_now.subtract({part.character.id: part.amount for part in parts})
        return parts

    @cached_property
    def _last_rank(self) -> int:
        """The place at the table of whoever put in the last coin."""
        return self._paid_in.order_by("-id").values_list("employer__rank", flat=True).first() or 0

    @cached_property
    def _put_in_before(self) -> Counter[UUID]:
        paid_out = self._transfers.filter(employer=self.party, memo=PAID_OUT)
        put_in = self._paid_in.totals_by("employer")
        put_in.subtract(paid_out.totals_by("payee"))
        return put_in
