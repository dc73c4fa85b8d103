"""The progress clocks of every sample campaign."""

from campaign_setup.demo.game import DemoGame
from prep import actions

FRONTS = (
    ("The mere rises", 8, True, "The causeway floods, and the barrows are cut off until summer."),
    ("The reeve buys up the tolls", 6, False, "Every cart of treasure pays a tenth at the ford."),
)
NOTE = {
    "front": "The reeve’s men nail a list of new tolls to the inn door.",
    "thread": "Mirel’s old teacher is named on a grave in the fourth barrow, dated next year.",
    "locations": "The toll house. The drowned chapel. The eel-catcher’s hut.",
    "complication": "The only boat belongs to the kin of the one who died.",
}


def start_clocks(table: DemoGame) -> None:
    for name, segments, public, outcome in FRONTS:
        with table.act() as act:
            actions.add_clock(
                act, name=name, segments=segments, front=True, public=public, outcome=outcome
            )
    with table.act() as act:
        actions.save_preparation(act, None, **NOTE)
