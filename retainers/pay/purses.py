"""Coin that comes to or leaves an employer for reasons other than their retinue."""

from campaigns.acts import Draft
from retainers.models import Employer
from retainers.pay import ledger
from rules.refusal import Refusal


def change_purse(
    act: Draft,
    employer: Employer,
    how: str,
    amount: int,
    payee: Employer | None = None,
    memo: str = "",
) -> None:
    """`how` is income, expense or transfer; or "count", if `amount` is what the purse now holds."""
    sum_, why = act.system.coinage.show(amount), f": {memo}" * bool(memo)
    if how == "count":
        change = amount - employer.purse
        kind = "income" if change > 0 else "correction"
        ledger.post(act, kind, abs(change), employer, outsider=memo or "Counted by hand")
        act.tell(f"{employer}’s purse holds {sum_}{why}")
    elif not amount:
        raise Refusal("It must be more than nothing.", "amount")
    elif how == "transfer":
        if not payee or payee.id == employer.id:
            raise Refusal("Choose whom it goes to.", "payee")
        ledger.post(act, how, amount, employer, payee=payee, memo=memo)
        act.tell(f"{employer} gave {sum_} to {payee.mid_sentence}{why}")
    else:
        ledger.post(act, how, amount, employer, outsider=memo or "Elsewhere")
        act.tell(f"{employer} {'received' if how == 'income' else 'spent'} {sum_}{why}")
