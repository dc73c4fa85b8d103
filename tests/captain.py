"""A player who commands a Blitz Company through its board."""

from retainers.models import Retainer
from tests.visitor import words


class Captain:
    """A player at their own Company's board."""

    def __init__(self, game, name="Aldric", **sheet):
        self.game, self.employer = game, game.employer(name, **sheet)
        self.player = game.player(self.employer)

    def form(self, order, about="", who=None):
        about = about.id.hex if isinstance(about, Retainer) else about
        return (who or self.player).form("order", self.employer, order=order, about=about)

    def give(self, order, about="", **typed):
        self.form(order, about).send(**typed)
        return self.game.last_act.story

    def refused(self, order, about="", field=None, **typed):
        return self.game.refused(self.form(order, about), **typed).error(field)

    def recruit(self, kind="blade", *picks, **typed):
        self.give("recruit", kind=kind, **typed)
        soldier = self.game.newest(Retainer)
        for pick in picks:
            self.game.send("shift", soldier, cause="bond.promise")
            self.give("pick", soldier, pick=pick)
        return soldier

    def strike(self, dice, **typed):
        self.give("roll", dice=dice)
        return self.give("assign", "0", **{"target_0": "Orc"} | typed)[1:]

    @property
    def board(self):
        return self.player.page()

    def card(self, soldier):
        return words(self.board.soup.select_one(f"#soldier-{soldier.id.hex}"))

    def pools(self):
        return [
            [words(die.small) for die in pool.select("li")]
            for pool in self.board.soup.select(".pool")
        ]
