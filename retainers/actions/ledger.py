"""Posting to the ledger: the only place where a balance moves."""

from campaigns.acts import Draft
from retainers.actions.even_split import EvenSplit
from retainers.models import Employer, Engagement, Entry
from retainers.models.ledger import ENTRY_KINDS
from rules.money import Coinage
from rules.refusal import Refusal

FROM_THE_PURSE_ALONE = {"transfer", "share_back", "correction"}
"""Kinds that are not bills, which a party that pays evenly would pass on."""
REFUNDS = {"repayment", "bonus_back"}
"""Kinds that undo a bill, which such a party hands back to those who paid it."""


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
    """Add a row, unless `amount` is 0. `ENTRY_KINDS[kind]` says which way it runs.

    One that `may_overdraw` comes from that purse alone, even if that leaves it in debt.
    """
    if not amount:
        return
    employer = _employer(act, account)
    if ENTRY_KINDS[kind].purse < 0 and not may_overdraw:
        _raise_funds(act, employer, amount, is_bill=kind not in FROM_THE_PURSE_ALONE)
    _write(act, kind, amount, account, payee=payee, outsider=outsider, memo=memo)
    if kind in REFUNDS and (split := _even_split(act, employer)):
        for part in split.give_back(amount):
            post(act, "transfer", part.amount, employer, payee=part.character, memo=part.memo)


def move_payment(act: Draft, amount: int, old: Engagement, new: Engagement) -> None:
    """Count a sum that was paid for one spell towards another. The purse ends as it began."""
    _write(act, "repayment", amount, old, memo=f"Carried to the spell from day {new.began}")
    _write(act, "payment", amount, new, memo=f"Paid ahead in the spell from day {old.began}")


def _employer(act: Draft, account: Employer | Engagement) -> Employer:
    return act.own(account.employer if isinstance(account, Engagement) else account)


def _write(
    act: Draft,
    kind: str,
    amount: int,
    account: Employer | Engagement,
    *,
    payee: Employer | None = None,
    outsider: str = "",
    memo: str = "",
) -> None:
    way, limited = ENTRY_KINDS[kind], act.system.coinage.within_limit
    engagement = account if isinstance(account, Engagement) else None
    employer = _employer(act, account)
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
        Entry(
            kind=kind,
            amount=limited(amount),
            memo=memo,
            outsider=outsider,
            employer_id=employer.id,
            purse_after=employer.purse,
            payee_id=payee.id if payee else None,
            payee_purse_after=payee.purse if payee else None,
            engagement_id=engagement.id if engagement else None,
            retainer_id=engagement.retainer_id if engagement else None,
            owed_after=engagement.owed if engagement else None,
        )
    )


def affordable(act: Draft, employer: Employer, amount: int) -> int:
    """As much of a bill as an employer can pay now."""
    if not act.campaign.tracks_purses or not amount:
        return amount
    split = _even_split(act, employer)
    return min(amount, split.means if split else max(act.own(employer).purse, 0))


def refuse_overdraft(act: Draft, employer: Employer, total: int) -> None:
    """Refuse a bill that is too large. Before several payments, it names their sum."""
    if not (split := _even_split(act, employer)):
        _refuse_more_than_the_purse(act, act.own(employer), total)
    elif affordable(act, employer, total) < total:
        show = act.system.coinage.show
        raise Overdraft(
            f"Between them, the party can raise {show(split.means)}: too little for {show(total)}."
        )


def _refuse_more_than_the_purse(act: Draft, employer: Employer, amount: int) -> None:
    if act.campaign.tracks_purses and amount > employer.purse:
        coinage = act.system.coinage
        state = f"{purse_name(employer)} {describe_balance(coinage, employer.purse)}"
        raise Overdraft(f"{state}: too little for {coinage.show(amount)}.")


def _raise_funds(act: Draft, employer: Employer, amount: int, is_bill: bool) -> None:
    if is_bill and (split := _even_split(act, employer)):
        refuse_overdraft(act, employer, amount)
        for part in split.collect(amount):
            post(act, "transfer", part.amount, part.character, payee=employer, memo=part.memo)
    else:
        _refuse_more_than_the_purse(act, employer, amount)


def _even_split(act: Draft, employer: Employer) -> EvenSplit | None:
    """None for one who pays alone, as the party's fund does while no character is there."""
    split = act.keep(EvenSplit) if employer.pays_evenly else None
    return split if split and split.characters else None


def purse_name(employer: Employer) -> str:
    return "The party fund" if employer.is_party else f"{employer}’s purse"


def show_purse(coinage: Coinage, purse: int) -> str:
    return f"{coinage.show(-purse)} in debt" if purse < 0 else coinage.show(purse)


def describe_balance(coinage: Coinage, purse: int) -> str:
    """The end of a sentence about a purse."""
    return f"{'is' if purse < 0 else 'holds'} {show_purse(coinage, purse)}"
