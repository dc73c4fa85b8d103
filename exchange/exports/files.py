"""What writes each file that can be downloaded. Each is called inside a snapshot."""

from collections.abc import Callable
from functools import partial
from io import TextIOWrapper
from typing import IO

from campaigns.models import Membership
from campaigns.progress import Progress
from exchange import spreadsheets
from exchange.campaign_file import writing
from exchange.exports import csv_rows, markdown


def _campaign(member: Membership, file: IO[bytes], progress: Progress) -> None:
    writing.write(member.campaign.id, file, progress)


def _csv(
    rows: Callable[[Membership, Progress], csv_rows.Rows],
    member: Membership,
    file: IO[bytes],
    progress: Progress,
) -> None:
    text = TextIOWrapper(file, "utf-8", newline="")
    try:
        spreadsheets.write(text, rows(member, progress))
    finally:
        text.detach()


def _journal(
    member: Membership, file: IO[bytes], progress: Progress, since: int, until: int
) -> None:
    for line in markdown.journal(member.campaign, since, until, progress):
        file.write(f"{line}\n".encode())


WRITERS: dict[str, Callable[..., None]] = {
    "campaign.json": _campaign,
    "roster.csv": partial(_csv, csv_rows.roster),
    "ledger.csv": partial(_csv, csv_rows.ledger),
    "history.csv": partial(_csv, csv_rows.history),
    "journal.md": _journal,
}
