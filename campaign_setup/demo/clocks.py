"""The progress clocks of every sample campaign."""

from campaign_setup.demo.game import DemoGame
from prep import actions


def start_clocks(table: DemoGame) -> None:
    for front in table.setting.fronts:
        with table.act() as act:
            actions.add_clock(act, front=True, **front.model_dump())
    with table.act() as act:
        actions.save_preparation(act, None, **table.setting.note)
