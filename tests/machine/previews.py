"""Each preview, held against what its act then did to the rows."""

import re
from collections import Counter
from itertools import groupby

from retainers.models import Engagement, Entry
from retainers.models.ledger import ENTRY_KINDS
from tests.visitor import words

DATED = {
    *("enlist", "terms", "leave", "transfer", "rehire", "dismiss", "mark_dead", "away"),
    *("dates", "spell_dates", "correct_term", "correct_absence", "reinforce", "casualties"),
    "succession",
}
COUNTED = {"wage", "upkeep", "unearned"}
LATE = re.compile(r"late or short for (.*?)\.(?: |$)")


class Outcome:
    """Made before the form is sent. `check` is for when it has been accepted."""

    def __init__(self, game, route, preview):
        self.game, self.route, self.preview = game, route, preview
        self.system = game.now(game.campaign).system
        self.show, self.before = self.system.coinage.show, self._spells()

    def _spells(self):
        spells = Engagement.of(self.game.campaign).select_related("employer")
        return {each.id: each for each in spells}

    def _moved(self, spell, field):
        return getattr(spell, field) - getattr(self.before.get(spell.id), field, 0)

    def check(self, reply, act):
        """`act` is None if nothing was changed."""
        self.reply, self.act, self.spells = reply, act, self._spells().values()
        if self.route == "advance":
            self._advance()
        elif self.route in {"settle", "settle_afterwards"}:
            self._settlement()
        elif self.route == "shares":
            self._split()
        elif self.route in DATED and self.system.pay:
            self._past_date()

    def _clock(self):
        assert re.search(rf"It will be [^.]*\bday {self.game.today}\b", self.preview.text, re.I)
        told = " ".join(self.act.story) if self.act else ""
        assert LATE.findall(self.preview.text) == LATE.findall(told)
        if any(self._moved(each, "late") > 0 for each in self.spells):
            assert LATE.search(self.preview.text), self.preview

    def _advance(self):
        self._clock()
        rows = {}
        for each in self.spells:
            is_on_the_clock = each.ended is None and not each.employer.away
            assert is_on_the_clock or not self._moved(each, "owed")
            if is_on_the_clock or each.owed > 0:
                sums = self._moved(each, "earned"), self._moved(each, "paid"), max(each.owed, 0)
                rows.setdefault(each.employer, []).append(sums)
        done = [
            [employer.name, *(self.show(sum(column)) for column in zip(*sums, strict=True))]
            for employer, sums in rows.items()
            if self.system.pay
        ]
        shown = _table(self.preview, "Employer", "Earned", "Paid", "Left owing")
        assert sorted(shown) == sorted(done)

    def _settlement(self):
        self._clock()
        paid = sum(self._moved(each, "paid") for each in self.spells)
        assert f"and {self.show(paid)} is paid" in self.preview
        recap = self.game.open(self.reply.response.url)
        columns = "Who", "Wages", "Upkeep", "Share", "Treasure", "Bonus"
        columns += ("XP",) if self.system.advancement else ()
        assert sorted(_table(self.preview, *columns)) == sorted(_table(recap, *columns))
        fund = re.search(r"The party fund got (.*?)\.(?: |$)", recap.text)[1]
        assert f"The party fund gets {fund}," in self.preview

    def _split(self):
        got = Counter()
        for entry in Entry.of(self.game.campaign).filter(act=self.act):
            got[entry.retainer or entry.employer] += entry.amount
        done = [
            ["The party fund" if who == self.game.party else who.name, self.show(amount)]
            for who, amount in got.items()
        ]
        shown = [row for row in _table(self.preview, "Who", "Gets") if row[1] != self.show(0)]
        assert sorted(shown) == sorted(done)

    def _past_date(self):
        """Each run of the ledger's rows that counts a spell again, and each credit that moves."""
        done, carried = [], []
        entries = Entry.of(self.game.campaign).filter(act=self.act).order_by("id")
        for (_, recounts), run in groupby(entries, lambda e: (e.engagement_id, e.kind in COUNTED)):
            rows = list(run)
            if recounts and (by := sum(ENTRY_KINDS[row.kind].debt * row.amount for row in rows)):
                done.append((self.show(rows[-1].owed_after - by), self.show(rows[-1].owed_after)))
            carried += [self.show(row.amount) for row in rows if row.kind == "repayment"]
        if self.preview.text:  # A form that is dated today has none, and says it in its intro.
            assert self.preview.text.count("that was paid ahead") == len(carried), self.preview
            assert all(f"The {each} that was paid ahead" in self.preview for each in carried)
        shown = re.findall(r"Owed: (.*?) before, (.*?) after\.", self.preview.text)
        assert sorted(shown) == sorted(done), self.preview


def _table(page, *columns):
    """Some columns of the page’s table."""
    heads = [words(each) for each in page.soup.select("table thead th")]
    rows = [row.select("th, td") for row in page.soup.select("table tbody tr")]
    return [[words(row[heads.index(name)]) for name in columns] for row in rows]
