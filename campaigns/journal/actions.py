from campaigns.acts import Draft
from campaigns.models import Roll


def reveal_roll(act: Draft, roll: Roll) -> None:
    faces = " and ".join(f"{label} {face}".strip() for label, face in roll.working["dice"])
    act.change(roll, revealed=True)
    act.tell(f"The GM showed a roll: {roll.title}")
    act.tell(f"Rolled {faces} {roll.working['reading']}. {roll.working['label']}.")
