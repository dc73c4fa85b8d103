"""Posting to the ledger: the only place where a balance moves."""

from campaigns.acts import Draft
from retainers import loading
from retainers.models import Employer, Engagement, Entry
from retainers.models.ledger import WAYS
from rules.money import Coinage
from rules.refusal import Refusal
from rules.shares import evenly

FROM_THE_PURSE_ALONE = {"transfer", "share_back", "correction"}
"""Kinds that are not bills, which a party that pays evenly would pass on."""


class Overdraft(Refusal):
    """A tracked purse can't cover a payment."""


def post(
    act: Draft,
    kind: str,
    amount: int,
    account: Employer | Engagement,
    *,
    payee: Employer | None = None,
    outsider: str = "",
    memo: str = "",
    may_overdraw: bool = False,
) -> None:
    """Add a row, unless `amount` is 0. `WAYS[kind]` says which way it runs.

    One that `may_overdraw` comes from that purse alone, even if that leaves it in debt.
    """
    if not amount:
        return
    way, limited = WAYS[kind], act.system.coinage.within_limit
    engagement = account if isinstance(account, Engagement) else None
    employer = act.own(account.employer if isinstance(account, Engagement) else account)
    if way.purse < 0 and not may_overdraw:
        _raise_funds(act, employer, amount, from_characters=kind not in FROM_THE_PURSE_ALONE)
    if way.purse:
        act.change(employer, purse=limited(employer.purse + way.purse * amount))
    if payee:
        payee = act.own(payee)
        act.change(payee, purse=limited(payee.purse + amount))
    if engagement and way.debt:
        act.change(
            engagement,
            owed=limited(engagement.owed + way.debt * amount),
            earned=limited(engagement.earned + way.earned * amount),
            paid=limited(engagement.paid - way.purse * amount),
        )
    act.add(
        Entry.new(
            kind=kind,
            amount=limited(amount),
            memo=memo,
            outsider=outsider,
            employer_id=employer.id,
            purse_after=employer.purse,
            payee_id=payee and payee.id,
            payee_purse_after=payee and payee.purse,
            engagement_id=engagement and engagement.id,
            retainer_id=engagement and engagement.retainer_id,
            owed_after=engagement and engagement.owed,
        )
    )


def spendable(act: Draft, employer: Employer) -> int | None:
    """The most that an employer can pay now, or None if purses are not tracked."""
    if not act.campaign.tracks_purses:
        return None
    employer = act.own(employer)
    if employer.pays_evenly and (characters := act.keep(_characters)):
        return max(min(each.purse for each in characters) * len(characters), 0)
    return max(employer.purse, 0)


def _raise_funds(act: Draft, employer: Employer, amount: int, from_characters: bool) -> None:
    if employer.pays_evenly and from_characters and (characters := act.keep(_characters)):
        for character, part in zip(characters, evenly(amount, len(characters)), strict=True):
            post(act, "transfer", part, character, payee=employer, memo="Part of the party’s bill")
    elif act.campaign.tracks_purses and amount > employer.purse:
        raise _overdraft(act, employer, employer.purse, amount)


def refuse_overdraft(act: Draft, employer: Employer, total: int) -> None:
    """Before several payments, so that the refusal names their sum."""
    if (in_purse := spendable(act, employer)) is not None and total > in_purse:
        raise _overdraft(act, employer, in_purse if employer.pays_evenly else employer.purse, total)


def _overdraft(act: Draft, employer: Employer, in_purse: int, amount: int) -> Overdraft:
    purse = "The party fund" if employer.is_party else f"{employer}’s purse"
    coinage = act.system.coinage
    state = f"{purse} {holding(coinage, in_purse)}"
    if employer.pays_evenly:
        state = f"Evenly, the party can raise {coinage.show(in_purse)}"
    return Overdraft(f"{state}: too little for {coinage.show(amount)}.")


def show_purse(coinage: Coinage, purse: int) -> str:
    return f"{coinage.show(-purse)} in debt" if purse < 0 else coinage.show(purse)


def holding(coinage: Coinage, purse: int) -> str:
    """The end of a sentence about a purse."""
    return f"{'is' if purse < 0 else 'holds'} {show_purse(coinage, purse)}"


def _characters(act: Draft) -> list[Employer]:
    at_the_table = loading.employers(act.campaign)
    return [act.own(each) for each in at_the_table if not each.is_party and not each.away]
