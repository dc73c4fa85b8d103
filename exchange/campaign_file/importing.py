"""Creating a campaign from a file."""

from collections import Counter
from uuid import UUID

from django.db import transaction

from campaigns.acts.draft import RANKS_PER_ACT
from campaigns.models import Act, Campaign, Membership, User, direct_writes
from campaigns.upgrades import act_kinds
from exchange.campaign_file import format, reading
from exchange.campaign_file.format import Progress, Row
from exchange.campaign_file.reading import CampaignFile
from exchange.campaign_file.validation import CampaignFileValidator
from retainers import audit
from retainers.upgrades import release_0_1


def read_and_validate(file: bytes, progress: Progress = len) -> CampaignFile:
    """All that can be known of a file without the database, and so without a lock."""
    contents = reading.read(file, progress)
    CampaignFileValidator(contents).check()
    if contents.version == 1:
        release_0_1.fill_in(vars(contents.campaign), contents.tables)
        for act in contents.tables["acts"]:
            act["kind"] = act_kinds.kind_of(act["story"])
    _put_in_order(contents.tables)
    return contents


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


@transaction.atomic
@direct_writes()
def create_campaign(
    contents: CampaignFile, owner: User, pk: UUID | None = None, progress: Progress = len
) -> Campaign:
    """Nothing is kept unless the books agree."""
    campaign, tables, _ = contents
    campaign.id = pk or campaign.id
    campaign.revision = len(tables["acts"])
    campaign.public_revision = sum(act["public"] for act in tables["acts"])
    campaign.save(force_insert=True)
    Membership.objects.create(campaign=campaign, user=owner, role=Membership.Role.OWNER)
    step = format.PROGRESS_EVERY
    for table, model in format.TABLES.items():
        rows = tables[table]
        for start in range(0, len(rows), step):
            if start:
                progress(f"{table}: {start:,} of {len(rows):,} rows stored")
            batch = (model(campaign_id=campaign.id, **row) for row in rows[start : start + step])
            model._base_manager.bulk_create(batch)
    if faults := audit.faults(campaign):
        raise reading.damaged_file_error("The audit", " ".join(faults[:3]))
    return Campaign.objects.get(pk=campaign.id)
