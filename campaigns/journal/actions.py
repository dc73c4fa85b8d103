"""Showing a secret roll to the players."""

from campaigns.acts import Draft, action
from campaigns.models import Act, Roll
from rules import limits
from rules.wording import join_names


@action(Act.Kind.CHECK)
def reveal_roll(act: Draft, roll: Roll) -> None:
    """The dice and the outcome. The modifiers would give away the scores behind them."""
    faces = join_names(
        [f"{label} {face}".strip() for label, face, _ in roll.working["dice"]], limits.DICE
    )
    act.change(roll, revealed=True)
    act.tell(f"The GM showed a roll: {roll.title}")
    net = f"{roll.working['reading'].removeprefix('= ')} " if "why" in roll.working else ""
    stand_in = ", on stand-in faces" if roll.working.get("caveat") else ""
    act.tell((f"Rolled {faces}{stand_in}. " if faces else "") + f"{net}{roll.working['label']}.")
