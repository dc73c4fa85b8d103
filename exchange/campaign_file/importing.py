"""Creating a campaign from a file.

It is stored in short transactions, as an incomplete campaign that nobody can see. Only the last
step gives it to its owner, so an import that stops early leaves nothing but rows to be purged.
"""

from collections import Counter
from collections.abc import Iterator
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaigns import purging
from campaigns.acts.draft import RANKS_PER_ACT
from campaigns.models import Act, Campaign, Membership, User, direct_writes
from campaigns.progress import Progress
from campaigns.short_transactions import in_short_transactions
from campaigns.upgrades import act_kinds
from exchange.campaign_file import reading, storing
from exchange.campaign_file.format import Row
from exchange.campaign_file.reading import CampaignFile
from exchange.campaign_file.validation import CampaignFileValidator
from retainers import audit
from retainers.models import WrittenEntry
from retainers.upgrades import release_0_1, ruling_answers
from rules import heraldry
from rules.refusal import Refusal


def read_and_validate(file: bytes, progress: Progress) -> CampaignFile:
    """All that can be known of a file without the database, and so without a lock."""
    contents = reading.read(file, progress)
    CampaignFileValidator(contents).check()
    if contents.version == 1:
        _upgrade_format_1(contents)
    for entry in contents.tables["entries"]:
        entry["words"] = WrittenEntry.words_of(entry["title"], entry["text"])
    _put_in_order(contents.tables)
    return contents


def _upgrade_format_1(contents: CampaignFile) -> None:
    tables = contents.tables
    release_0_1.fill_in(vars(contents.campaign), tables)
    for act in tables["acts"]:
        act["kind"] = act_kinds.kind_of(act["story"])
    for person in (*tables["employers"], *tables["retainers"]):
        person["arms"] = heraldry.drawn_for(UUID(person["id"]))
    names = {each["id"]: each["name"] for each in tables["retainers"]}
    ruling_answers.fill_in(tables["rulings"], names, reversed(tables["acts"]))


def _put_in_order(tables: dict[str, list[Row]]) -> None:
    """Give back what the file leaves to the order of its rows."""
    numbers = {act["id"]: number for number, act in enumerate(tables["acts"], start=1)}
    for rows in tables.values():
        for rank, row in enumerate(rows if rows and "voided" in rows[0] else ()):
            row["rank"] = rank
    rolled = Counter[str]()
    for roll in tables["rolls"]:
        roll["position"] = rolled[roll["act_id"]]
        roll["rank"] = numbers[roll["act_id"]] * RANKS_PER_ACT + roll["position"]
        rolled[roll["act_id"]] += 1
    for act in tables["acts"]:
        act |= {"number": numbers[act["id"]], "rolled": rolled[act["id"]]}
        act |= Act.derived(act["story"], act["public_story"])
        act |= {"undoable": False, "footprint": {}, "member_id": None, "key": "", "digest": ""}


def create_campaign(
    contents: CampaignFile, owner: User, progress: Progress, pk: UUID | None = None
) -> Campaign:
    """Nothing is kept unless the books agree."""
    pk = pk or contents.campaign.id
    try:
        stage(contents, pk, progress)
        return hand_over(pk, owner)
    except Refusal:
        purging.discard(_being_imported(pk))
        purging.purge(pk)
        raise


@direct_writes()
def stage(contents: CampaignFile, pk: UUID, progress: Progress) -> None:
    """Store the campaign, as yet incomplete, and audit it."""
    progress.begin("Storing", sum(map(len, contents.tables.values())), up_to_percent=95)
    in_short_transactions(_storing(contents, pk, progress))
    progress.begin("Auditing the books")
    if faults := audit.faults(contents.campaign):
        raise reading.damaged_file_error("The audit", " ".join(faults[:3]))


def _storing(contents: CampaignFile, pk: UUID, progress: Progress) -> Iterator[None]:
    campaign, tables, _ = contents
    campaign.id, campaign.incomplete = pk, timezone.now()
    campaign.revision = len(tables["acts"])
    campaign.public_revision = sum(act["public"] for act in tables["acts"])
    place_id, campaign.place_id = campaign.place_id, None
    campaign.save(force_insert=True)
    for rows in storing.store(campaign, tables):
        progress.advance(rows)
        yield
        _update(pk, incomplete=timezone.now())
    _update(pk, place=place_id)


@transaction.atomic
def hand_over(pk: UUID, owner: User) -> Campaign:
    _update(pk, incomplete=None)
    Membership.objects.create(campaign_id=pk, user=owner, role=Membership.Role.OWNER)
    return Campaign.objects.get(pk=pk)


def _update(pk: UUID, **values: object) -> None:
    """This locks the campaign's row, so a purge can't overlap the rest of the transaction."""
    if not _being_imported(pk).update(**values):
        raise Refusal("The import stood still for too long, and was given up. Try again.")


def _being_imported(pk: UUID) -> QuerySet[Campaign]:
    return Campaign.with_incomplete.being_imported().filter(pk=pk)
