"""An employer's own income, expenses and transfers."""

from collections.abc import Mapping

from campaigns.acts import Draft, action
from campaigns.models import Act
from retainers.actions import ledger
from retainers.models import Employer
from rules.refusal import Refusal


@action(Act.Kind.MONEY)
def change_purse(
    act: Draft,
    employer: Employer,
    how: str,
    amount: int,
    payee: Employer | None = None,
    memo: str = "",
) -> None:
    """`how` is income, expense or transfer; or "count", if `amount` is what the purse now holds."""
    sum_, why = act.system.coinage.show(amount), f": {memo}" if memo else ""
    if how == "count":
        _correct(act, employer, amount, memo or "Counted by hand")
        _tell_count(act, employer, f"holds {sum_}{why}")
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


def open_purses(act: Draft, balances: Mapping[Employer, int]) -> None:
    """Start tracking from these sums. What the ledger had added up before is written off."""
    for employer, balance in balances.items():
        employer = act.own(employer)
        if balance != employer.purse:
            _correct(act, employer, 0, "Before purses were tracked")
            ledger.post(act, "opening", balance, employer, outsider="Counted by hand")
            _tell_count(act, employer, f"opens with {act.system.coinage.show(balance)}.")


def _tell_count(act: Draft, employer: Employer, state: str) -> None:
    """Every player reads the journal, and only the party fund is the business of them all."""
    purse = ledger.purse_name(employer)
    act.tell(f"{purse} {state}", to_players=None if employer.is_party else f"{purse} was counted")


def _correct(act: Draft, employer: Employer, holds: int, why: str) -> None:
    change = holds - employer.purse
    kind = "correction_up" if change > 0 else "correction"
    ledger.post(act, kind, abs(change), employer, outsider=why)
