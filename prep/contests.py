"""Rolling an opposed check, or a round of a contest, whose two totals are progress clocks."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from campaigns.acts import Draft, action
from campaigns.models import Act, Campaign, Clock
from prep.actions import report
from rules.capabilities.opposition import SIDES, Opposition, Side
from rules.checks import CheckResult
from rules.field_specs import Sheet
from rules.refusal import Refusal
from rules.system import System

Contest = Mapping[Side, Clock]


class Contender(NamedTuple):
    """One side. `dice` is what its real dice came to, if it rolled any."""

    name: str
    pool: Sheet
    dice: Sequence[int] | None = None


def opposition_of(system: System) -> Opposition:
    if not system.opposition:
        raise Refusal("This game has no opposed checks.")
    return system.opposition


def contests_among(clocks: Sequence[Clock]) -> list[Contest]:
    """Those that nobody has won yet."""
    running = {clock.id: clock for clock in clocks if not clock.is_full and not clock.retired}
    return [
        {"first": clock, "second": running[clock.rival_id]}
        for clock in running.values()
        if clock.rival_id and clock.rival_id in running
    ]


def find_contest(campaign: Campaign, clock_id: str) -> Contest:
    """By the id of either of its clocks."""
    for contest in contests_among(list(Clock.of(campaign).filter(retired=False))):
        if any(clock_id in (clock.id.hex, str(clock.id)) for clock in contest.values()):
            return contest
    raise Refusal("No such contest is under way. It may have been won, or put away.", "contest")


@action(Act.Kind.ROLL)
def roll_opposed(
    act: Draft,
    sides: Mapping[Side, Contender],
    public: bool = False,
    goal: int | None = None,
    contest: Contest | None = None,
) -> None:
    """With a `goal` it is the first round of a new contest, and with a `contest` a later one."""
    opposition, first, second = opposition_of(act.system), sides["first"], sides["second"]
    results = _roll(act, opposition, sides, public)
    say = act.announce if public else act.tell_gm
    if goal:
        contest = _start(act, sides, goal, public)
    if contest:
        winner = _advance(act, opposition, contest, sides, results)
        ending = f"{sides[winner].name} wins the contest" if winner else "the contest goes on"
    else:
        scores = {side: opposition.score(result) for side, result in results.items()}
        tie = " on a tie" if scores["first"] == scores["second"] else ""
        ending = f"{sides[opposition.winner(scores)].name} wins{tie}"
    say(f"{first.name} against {second.name}: {ending}")
    for side, result in results.items():
        by_hand = ", on real dice" if sides[side].dice else ""
        say(f"{sides[side].name} rolled {result.label}{by_hand}.")
    for clock in contest.values() if contest else ():
        report(act, clock)


def _roll(
    act: Draft, opposition: Opposition, sides: Mapping[Side, Contender], public: bool
) -> dict[Side, CheckResult]:
    check, results = opposition.prepare({side: sides[side].pool for side in SIDES}), {}
    for side, prepared in check.rolls.items():
        name, _, dice = sides[side]
        try:
            act.insist(prepared.doubts(dice) if dice else ())
            results[side], roll = act.roll(f"{name} · opposed check", prepared, dice)
        except Refusal as refusal:
            raise Refusal(refusal.message, f"{side}_result") from None
        act.change(roll, revealed=public)
    return results


def _start(act: Draft, sides: Mapping[Side, Contender], goal: int, public: bool) -> Contest:
    clocks = {
        side: act.add(
            Clock(
                name=f"{sides[side].name}, against {sides[other].name}",
                segments=goal,
                public=public,
            )
        )
        for side, other in zip(SIDES, reversed(SIDES), strict=True)
    }
    act.change(clocks["first"], rival_id=clocks["second"].id)
    return clocks


def _advance(
    act: Draft,
    opposition: Opposition,
    contest: Contest,
    sides: Mapping[Side, Contender],
    results: Mapping[Side, CheckResult],
) -> Side | None:
    """Fill each side's clock, and say who has won, if anyone has."""
    past_the_goal = {}
    for side, clock in contest.items():
        for field in ("filled", "segments", "retired"):
            act.rely_on(clock, field)
        total = clock.filled + opposition.progress(results[side])
        past_the_goal[side] = total - clock.segments
        contender = {"name": sides[side].name, **sides[side].pool}
        act.change(clock, filled=min(total, clock.segments), contender=contender)
    return opposition.contest_winner(past_the_goal)
