"""Paying retainers: wages, fees, bonuses and gear, and forgiving debts."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from campaigns.acts import Draft, action
from campaigns.models import Act
from retainers.actions import experience, items, ledger, paydays, rulings, scores, wages
from retainers.actions.preconditions import require_running
from retainers.models import Employer, Engagement, Entry
from rules.effects import Answer, Ask, Shift
from rules.refusal import Refusal
from rules.wording import join_names, signed


@action(Act.Kind.MONEY)
def pay(
    act: Draft, engagement: Engagement, amount: int | None = None, advance: bool = False
) -> None:
    """Pay all that is owed, or `amount`, which may be part of it or run ahead of it.

    For one who earns XP by gifts, what is over the debt is a bonus, unless it is an `advance`.
    """
    if amount is None and engagement.owed <= 0:
        raise Refusal(f"{engagement.retainer} is owed nothing.")
    if amount == 0:
        raise Refusal("A payment must be more than nothing.", "amount")
    amount, extra = amount or engagement.owed, 0
    if not advance and experience.learns_from_gifts(act.system, engagement.retainer):
        ledger.refuse_overdraft(act, engagement.employer, amount)
        extra = max(amount - max(engagement.owed, 0), 0)
    hand_over(act, engagement, amount - extra)
    show = act.system.coinage.show
    act.tell(f"{engagement.employer} paid {engagement.retainer} {show(amount)}")
    ledger.post(act, "bonus", extra, engagement, memo="Above the wage")
    experience.count_gift(act, engagement, extra)
    if engagement.owed:
        state = "still owed" if engagement.owed > 0 else "paid ahead"
        act.tell_gm(f"{show(abs(engagement.owed))} is {state}.")
    wages.carry_credit(act, engagement)
    paydays.raise_late_pay(act, engagement)


@action(Act.Kind.MONEY)
def pay_all(act: Draft, engagements: Sequence[Engagement]) -> None:
    debts = [(engagement, engagement.owed) for engagement in engagements if engagement.owed > 0]
    if not debts:
        raise Refusal("Nobody here is owed anything.")
    totals = Counter[Employer]()
    for engagement, amount in debts:
        totals[engagement.employer] += amount
    for employer, total in totals.items():
        ledger.refuse_overdraft(act, employer, total)
    for engagement, amount in debts:
        hand_over(act, engagement, amount)
    act.tell(paid_line(act, debts))


@action(Act.Kind.MONEY)
def pay_in_part(act: Draft, engagements: Sequence[Engagement]) -> None:
    """Pay as far as each purse goes, in proportion to what each is owed."""
    debts = defaultdict(list)
    for engagement in engagements:
        if engagement.owed > 0:
            debts[engagement.employer_id].append(engagement)
    payments = []
    for theirs in debts.values():
        owed = sum(each.owed for each in theirs)
        left = ledger.affordable(act, theirs[0].employer, owed)
        for engagement in theirs:
            part = engagement.owed * left // owed
            owed, left = owed - engagement.owed, left - part
            if part:
                hand_over(act, engagement, part)
                paydays.raise_late_pay(act, engagement)
                payments.append((engagement, part))
    if not payments:
        raise Refusal("There is nothing in the purse to pay with.")
    act.tell(f"{paid_line(act, payments)}, as far as the purse went")


def hand_over(act: Draft, engagement: Engagement, amount: int) -> None:
    ledger.post(act, "payment", amount, engagement)
    paydays.reduce_due(act, engagement, amount)


def paid_line(act: Draft, payments: Sequence[tuple[Engagement, int]]) -> str:
    payers = join_names(list(dict.fromkeys(each.employer.name for each, _ in payments)))
    paid = join_names([each.retainer.name for each, _ in payments])
    return f"{payers} paid {act.system.coinage.show(sum(n for _, n in payments))} to {paid}"


def give(
    act: Draft,
    engagement: Engagement,
    kind: str,
    amount: int,
    memo: str = "",
    dice: Sequence[int] | None = None,
) -> None:
    """Hand over a sum that has no bearing on the debt: a bonus, gear or wergild."""
    if not amount:
        raise Refusal("It must be more than nothing.", "amount")
    retainer, sum_ = engagement.retainer, act.system.coinage.show(amount)
    kin = f"{retainer}’s kin" if kind == "wergild" else ""
    ledger.post(act, kind, amount, engagement, outsider=kin, memo=memo)
    line = {
        "bonus": f"gave {retainer} a bonus of {sum_}",
        "gear": f"spent {sum_} on gear for {retainer}",
        "wergild": f"paid {sum_} in wergild to {kin}",
    }[kind]
    act.tell(f"{engagement.employer} {line}" + (f": {memo}" if memo else ""))
    if kind == "bonus":
        experience.count_gift(act, engagement, amount, dice)


@action(Act.Kind.MONEY)
def give_bonus(
    act: Draft,
    engagement: Engagement,
    amount: int,
    memo: str = "",
    reward: bool = False,
    dice: Sequence[int] | None = None,
) -> None:
    give(act, engagement, "bonus", amount, memo, dice)
    if reward:
        reward_with(act, engagement, "reward", act.system.coinage.show(amount))


@action(Act.Kind.MONEY)
def buy_gear(
    act: Draft, engagement: Engagement, amount: int, memo: str, reward: bool = False
) -> None:
    retainer = require_running(engagement).retainer
    give(act, engagement, "gear", amount, memo)
    for stack in act.system.equipment.read(memo, retainer.heads):
        items.take_up_if_there_is_a_place(
            act, items.gain(act, retainer, stack._replace(in_use=False))
        )
    if reward:
        reward_with(act, engagement, "gear", memo)


@action(Act.Kind.MONEY)
def earn_fee(act: Draft, engagement: Engagement, amount: int, memo: str = "") -> None:
    """For a task or an adventure."""
    if not amount:
        raise Refusal("It must be more than nothing.", "amount")
    charge_fee(act, engagement, amount, memo)
    act.tell(
        f"{engagement.retainer} earned a fee of {act.system.coinage.show(amount)}"
        + (f": {memo}" if memo else "")
    )
    if engagement.autopay and (due := ledger.affordable(act, engagement.employer, engagement.due)):
        pay(act, engagement, due)


def charge_fee(act: Draft, engagement: Engagement, amount: int, memo: str) -> None:
    """Add a fee to the debt; or, if `amount` is below zero, take one back."""
    ledger.post(act, "fee" if amount > 0 else "fee_back", abs(amount), engagement, memo=memo)
    paydays.fall_due(act, engagement, max(amount, 0))
    paydays.reduce_due(act, engagement)
    wages.carry_credit(act, engagement)


@action(Act.Kind.MONEY)
def forgive(act: Draft, engagement: Engagement, amount: int, memo: str = "") -> None:
    show = act.system.coinage.show
    if not 0 < amount <= engagement.owed:
        raise Refusal(f"Up to {show(max(engagement.owed, 0))} can be forgiven.", "amount")
    ledger.post(act, "forgiven", amount, engagement, memo=memo)
    paydays.reduce_due(act, engagement, amount)
    act.tell(
        f"{engagement.retainer} forgave {engagement.employer.mid_sentence} a debt of {show(amount)}"
    )


@action(Act.Kind.MONEY)
def pay_back(
    act: Draft, engagement: Engagement, amount: int, memo: str = "", gifts_first: bool = False
) -> None:
    """The opposite of a payment, for one that is too old to undo."""
    show = act.system.coinage.show
    gifts = Entry.of(act.campaign).bonuses_kept(engagement) if gifts_first else 0
    if not 0 < amount <= engagement.paid + gifts:
        raise Refusal(f"Up to {show(engagement.paid + gifts)} can be paid back.", "amount")
    gifts = min(gifts, amount)
    ledger.post(act, "bonus_back", gifts, engagement, memo=memo)
    ledger.post(act, "repayment", amount - gifts, engagement, memo=memo)
    act.tell(
        f"{engagement.retainer} paid {show(amount)} back to {engagement.employer.mid_sentence}"
    )
    experience.count_gift(act, engagement, -gifts)


def reward_with(act: Draft, engagement: Engagement, cause: str, what: str) -> None:
    """Apply the book's shift for a cause, on whichever of the retainer's scores has one."""
    retainer = engagement.retainer
    for key, track in act.system.scores.tracks_for(retainer.kind).items():
        if reason := track.reasons.get(cause):
            scores.shift(act, engagement, key, reason.by, f"{reason.label}: {what}")


def question_reward(act: Draft, engagement: Engagement) -> None:
    """After a bonus has been taken back."""
    for key, track in act.system.scores.tracks_for(engagement.retainer.kind).items():
        if (reason := track.reasons.get("reward")) and engagement.retainer.makes_checks:
            back = Shift(track=key, by=-reason.by, reason="A bonus was taken back")
            answers = (
                Answer(label=f"{track.label} {signed(back.by)}", effects=(back,)),
                Answer(label="Leave as it is"),
            )
            text = f"has lost a bonus that may have raised {track.label}."
            rulings.open_ruling(act, engagement, Ask(topic="", text=text, answers=answers))
