"""The rows of each CSV file. The roster's headings are those that an import looks for."""

from collections.abc import Iterator, Sequence
from functools import cache

from django.db.models import Q

from campaigns.models import Membership
from campaigns.progress import Progress
from exchange.exports import people
from exchange.roster_import.columns import meanings
from retainers.display import statement
from retainers.display.player_pages import played_by
from retainers.models import Entry, ScoreEvent
from retainers.models.ledger import ENTRY_KINDS
from rules.shares import show_share
from rules.system import System

Rows = Iterator[Sequence[object]]
BATCH = 2_000


def roster(member: Membership, progress: Progress) -> Rows:
    """Everyone who has served, those who have left too."""
    campaign, system = member.campaign, member.campaign.system
    which = people.known_to(member) & Q(engagement__isnull=False)
    served = people.by_employer(campaign, people.people(campaign, which, member.is_gm))
    progress.begin("Writing", len(served))
    rows = [_cells(system, person) for person in progress.counting(served)]
    labels = meanings(system)
    keys = [key for key in (rows[0] if rows else ("name", "employer")) if key in labels]
    yield [labels[key].label for key in keys]
    for row in rows:
        yield [row[key] for key in keys]


def _cells(system: System, person: people.ExportedPerson) -> dict[str, object]:
    retainer, served, show = person.retainer, person.engagement, system.coinage.show
    duty, share = served.timeline[-1][5], show_share(served.share)
    sheet = {
        f"sheet.{spec.key}": dict(spec.choices).get(
            retainer.sheet[spec.key], retainer.sheet[spec.key]
        )
        for spec in system.sheets.retainer_fields
    }
    character_class = sheet.pop(f"sheet.{system.sheets.retainer_layout.class_field.key}")
    cells = {
        "name": retainer.name,
        "employer": person.employer,
        "kind": retainer.kind,
        "status": {"on leave": duty, "stepped up": "gone"}.get(retainer.status, retainer.status),
        "class": character_class,
        "hp": retainer.hp,
        "wage": f"{show(served.wage)}/{served.per}",
        # With the word, a spreadsheet makes no date of a fraction.
        "share": f"{share} share{'s' if served.share > 1 else ''}" if served.share else 0,
        "upkeep": show(served.upkeep),
        "owed": show(served.owed),
    }
    if secrets := person.secrets:
        cells |= {f"score.{key}": secrets.scores.get(key) for key in system.scores.tracks}
    cells |= sheet | {
        "leader": person.leader if served.leader_id != served.employer_id else "",
        "pay_scale": system.pay.scales.get(served.pay_percent) if system.pay else None,
        "payday": served.payday or "none",
        **{key: getattr(served, key) for key in ("from_cut", "autopay")},
        "heads": retainer.heads,
        "gear": person.gear,
        **{key: getattr(retainer, key) for key in ("character", "notes")},
        "fills_slot": retainer.fills_slot,
    }
    return cells | {key: getattr(secrets, key) for key in people.SECRETS if secrets}


def ledger(member: Membership, progress: Progress) -> Rows:
    """Oldest first. `In coins` is in the smallest one, so that a spreadsheet adds it up exactly."""
    campaign, coinage = member.campaign, member.campaign.system.coinage
    entries = Entry.of(campaign).not_undone().reverse()
    if not member.is_gm:
        entries = entries.involving(played_by(member))
    progress.begin("Writing", entries.count())
    yield ("Day", "Date", "What", "From", "To", "Amount", f"In {coinage.smallest}", "Note")
    date, show = cache(campaign.calendar.date), coinage.show
    fields = ("day", "kind", "amount", "memo", *statement.SIDES.values())
    for entry in entries.public(*fields).iterator(BATCH):
        what, sides = ENTRY_KINDS[entry.kind].label, statement.sides(entry)
        yield entry.day, date(entry.day), what, *sides, show(entry.amount), entry.amount, entry.memo
        progress.advance()


def history(member: Membership, progress: Progress) -> Rows:
    """Every score's, oldest first."""
    campaign, tracks = member.campaign, member.campaign.system.scores.tracks
    events = ScoreEvent.of(campaign).not_undone().reverse()
    progress.begin("Writing", events.count())
    yield ("Day", "Date", "Retainer", "Score", "Change", "Now", "Reason")
    for day, name, track, opening, change, score, reason in events.values_list(
        "day", "retainer__name", "track", "opening", "change", "score", "reason"
    ).iterator(BATCH):
        label = tracks[track].label if track in tracks else track
        yield (
            day,
            campaign.calendar.date(day),
            name,
            label,
            None if opening or not track else change,
            score,
            reason,
        )
        progress.advance()
