"""An act in the making: the rows that it adds and changes, and what the journal will say."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any, TypeVar, cast
from uuid import UUID

from django.db import transaction
from django.db.models.functions import Now

from campaigns.acts import store
from campaigns.acts.footprint import Footprint
from campaigns.acts.rights import Right
from campaigns.acts.signals import act_committed, finishing
from campaigns.models import Act, GameRow, Membership, Record, Roll, Tracked
from rules.checks import CheckResult, PreparedCheck
from rules.refusal import Refusal

T = TypeVar("T")
Row = TypeVar("Row", bound=Tracked)
New = TypeVar("New", bound=GameRow | Record)

RANKS_PER_ACT = 2**24


class Objection(Refusal):
    """A limit of the game, which the GM may overrule."""


class Draft:
    """An act that is being built.

    Nothing reaches the database before `commit`, so queries see the state before the act.
    """

    def __init__(self, member: Membership, key: str, digest: str, rng: Random) -> None:
        assert member.user
        self.member, self.campaign, self.rng = member, member.campaign, rng
        self.system = self.campaign.system
        self.overruling = self.written = False
        self.retraces = False
        """Whether it only puts the whole campaign back as it has stood before."""
        self.record = Act(
            campaign_id=self.campaign.id,
            number=self.campaign.revision + 1,
            member_id=member.id,
            actor=member.user.username,
            key=key,
            digest=digest,
        )
        self._start()

    def _start(self) -> None:
        # Rows go by the number of their id, which hashes several times as fast.
        self._rows: dict[int, Tracked] = {self.campaign.id.int: self.campaign}
        self._added: list[GameRow | Record] = []
        self._new: set[int] = set()
        self._also: list[store.Write] = []
        self._before: dict[int, dict[str, Any]] = {}
        self._was_public: dict[int, bool] = {}
        self._relies: set[tuple[UUID, str]] = set()
        self._pins: set[tuple[UUID, str]] = set()
        self._rights: set[tuple[UUID, str]] = set()
        # Undoing across a change of rules could bring back what they no longer allow.
        self.pin(self.campaign, "house_json")
        self._lines: list[tuple[str, str | None]] = []
        self._objections: list[str] = []
        self._announced = self._finished = False
        self._kept: dict[Callable[[Draft], Any], Any] = {}

    @property
    def today(self) -> int:
        """An act that reads the date relies on it, so the clock can't be put back under it."""
        self.rely_on(self.campaign, "today")
        return self.campaign.today

    # Rows

    def own(self, row: Row) -> Row:
        """This act's one copy of a row that may have been loaded more than once."""
        return cast(Row, self._rows.setdefault(row.id.int, row))

    def latest(self, row: Row) -> Row:
        """A row as it stands at this point of the act, for reading."""
        return cast(Row, self._rows.get(row.id.int, row))

    def keep(self, load: "Callable[[Draft], T]") -> T:
        """What `load` returns, loaded at most once in this act."""
        if load not in self._kept:
            self._kept[load] = load(self)
        return cast(T, self._kept[load])

    def add(self, row: New, pk: UUID | None = None) -> New:
        """`pk` is an id that a form chose beforehand."""
        if pk:
            if type(row)._base_manager.filter(pk=pk).exists():
                raise Refusal("This form has been sent already. Open it afresh.")
            row.pk = pk
        row.campaign_id = self.campaign.id
        if isinstance(row, GameRow):
            row.rank = self.record.number * RANKS_PER_ACT + len(self._added)
            self._new.add(self.own(row).id.int)
        else:
            row.act_id, row.day = self.record.id, self.today
        self._added.append(row)
        return row

    def change(self, row: Tracked, **values: Any) -> None:
        """Set fields. Give a JSON field a new value: a change made in place goes unseen."""
        if self.own(row) is not row:
            raise RuntimeError(f"This act holds another copy of {row!r}. Use own().")
        number = row.id.int
        for name, value in values.items():
            column = row.column_of(name)
            old = getattr(row, column)
            if old == (value.id if column != name and value is not None else value):
                continue
            if not row._state.adding:
                if number not in self._before:
                    self._before[number], self._was_public[number] = {}, row.is_public()
                self._before[number].setdefault(column, old)
            setattr(row, name, value)

    def also(self, write: store.Write) -> None:
        """Write what is not game state, if and when the act is stored. Undo leaves it alone."""
        self._also.append(write)

    def added(self, model: type[New]) -> list[New]:
        return [row for row in self._added if isinstance(row, model)]

    def changed(self, model: type[Row], *fields: str) -> list[Row]:
        """The stored rows in which this act has changed any of these fields."""
        columns = {model.column_of(name) for name in fields}
        rows = (self._rows[pk] for pk, old in self._before.items() if old.keys() & columns)
        return [row for row in rows if isinstance(row, model)]

    def public_before(self, row: Tracked, field: str) -> Any:
        """What players could see of a field before this act. None if they couldn't see the row."""
        number, column = row.id.int, row.column_of(field)
        if column not in row.PUBLIC:
            raise TypeError(f"Players may not see {field} of a {type(row).__name__}.")
        if number in self._new or not self._was_public.get(number, row.is_public()):
            return None
        return self._before.get(number, {}).get(column, getattr(row, column))

    def was(self, row: Tracked, field: str) -> Any:
        """A field of one of the act's own rows, as it stood before the act."""
        column = row.column_of(field)
        return self._before.get(row.id.int, {}).get(column, getattr(row, column))

    def rely_on(self, row: Tracked, field: str) -> None:
        """While this act stands, earlier changes to the field can't be undone."""
        self._relies.add((row.id, row.column_of(field)))

    def pin(self, row: Tracked, field: str) -> None:
        """As `rely_on`; and once the field changes, this act can't be undone either."""
        self.rely_on(row, field)
        self._pins.add((row.id, row.column_of(field)))

    def record_right(self, right: Right, over: UUID) -> None:
        """Record a right that a player is acting by. They can undo the act while they hold it."""
        if not self.member.is_gm:
            self._rights.add((over, right.key))

    # The table

    def roll(
        self, title: str, prepared: PreparedCheck, typed: Sequence[int] | None
    ) -> tuple[CheckResult, Roll]:
        """Resolve a check with the dice that were typed, or the server's."""
        result = prepared.roll(self.rng, typed)
        roll = Roll(
            act_id=self.record.id,
            position=self.record.rolled,
            title=title,
            working=prepared.working(result),
            by_hand=typed is not None,
        )
        self.record.rolled += 1
        return result, self.add(roll)

    def insist(self, objections: Iterable[str]) -> None:
        """Note that the game objects. `finish` then raises all of the objections together."""
        self._objections += objections

    def tell(self, line: str, to_players: str | None = None) -> None:
        """Add a line to the journal. Players read it if anything that they can see has changed."""
        self._lines.append((line, to_players or line))

    def announce(self, line: str) -> None:
        """Add a line about something that happened in plain sight, though it changed no row."""
        self.tell(line)
        self._announced = True

    def tell_gm(self, line: str) -> None:
        """Add a line that only the GM reads."""
        self._lines.append((line, None))

    def headline(self, line: str, *, secret: bool = False) -> None:
        """Put a line first, for an act that knows what it came to only at its end."""
        self._lines.insert(0, (line, None if secret else line))

    # Ending

    def finish(self) -> None:
        """End the action. Refuse if the game objects, unless the GM is overruling it.

        The journal then says so. `seal` calls this, if nothing has before.
        """
        if self._finished:
            return
        finishing.send(Draft, act=self)
        if objection := " ".join(dict.fromkeys(self._objections)):
            if not self.overruling:
                raise Objection(objection)
            self.tell_gm(f"Overruled by the GM: {objection}")
        self._finished = True

    def abandon(self) -> None:
        """Drop everything, and put the rows in memory back as they were."""
        for pk, before in self._before.items():
            for column, value in before.items():
                setattr(self._rows[pk], column, value)
        self.record.rolled, self.record.kind = 0, ""
        self._start()

    @property
    def is_empty(self) -> bool:
        return not self._added and not self._before

    def seal(self) -> list[store.Write]:
        """The writes for `commit`. An act that changes nothing has none, and spends no key."""
        self.finish()
        if self.is_empty:
            return []
        if self.campaign.archived:
            raise Refusal("This campaign is archived. Its owner can bring it back in Settings.")
        if not self._lines:
            raise RuntimeError("An act must say what it did. Use tell() or tell_gm().")
        if self.record.kind not in Act.Kind.values:
            raise RuntimeError(f"“{self._lines[0][0]}” has no kind. Mark its function @action.")
        seen = self._announced or self._players_see_a_change()
        record, campaign = self.record, self.campaign
        record.day = campaign.today
        record.story = [line for line, _ in self._lines]
        record.public_story = [line for _, line in self._lines if line and seen]
        for column, value in Act.derived(record.story, record.public_story).items():
            setattr(record, column, value)
        changed = [(self._rows[pk], before) for pk, before in self._before.items()]
        footprint = Footprint.of(self._added, changed, self._relies, self._pins, self._rights)
        record.footprint = footprint.as_json() if record.undoable else {}
        self.change(
            campaign,
            revision=record.number,
            public_revision=campaign.public_revision + seen,
            revised=Now(),
        )
        return [
            *store.inserts([record, *self._added]),
            *store.updates((self._rows[pk], before) for pk, before in self._before.items()),
            *self._also,
        ]

    def commit(self, writes: list[store.Write]) -> None:
        store.run(writes)
        self.written, record = True, self.record
        transaction.on_commit(lambda: act_committed.send_robust(Act, act=record))
        # A request lingers until the collector runs, and would keep every row with it.
        self._start()

    def _players_see_a_change(self) -> bool:
        for pk, before in self._before.items():
            row = self._rows[pk]
            if row.is_public() != self._was_public[pk]:
                return True
            if row.is_public() and any(
                column in row.PUBLIC and getattr(row, column) != old
                for column, old in before.items()
            ):
                return True
        return any(row.is_public() for row in self._added)
