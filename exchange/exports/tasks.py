"""Writing a large export, as a job."""

from uuid import UUID

from campaigns.acts import find_member
from campaigns.fingerprints import fingerprint
from campaigns.jobs import files, running
from campaigns.models import Job, Membership, User
from campaigns.progress import Progress
from campaigns.snapshot import snapshot
from campaigns.web.downloads import file_name
from exchange.exports.files import WRITERS
from retainers.display.player_pages import played_by
from rules.refusal import Refusal

RIGHTS_CHANGED = "What you may see of that campaign has changed since you asked. Ask again."


def new_job(user: User, member: Membership, name: str, options: dict[str, int]) -> Job:
    """Unsaved. Until the member's revision moves, asking for the same file gives the same key."""
    arguments = {
        "campaign": str(member.campaign.id),
        "as": str(member.looking_at or ""),
        "rights": _rights(member),
        "name": name,
        "options": options,
    }
    return Job(
        user=user,
        key=fingerprint(arguments, member.revision),
        title=f"Exporting {name} from {member.campaign.name}",
        arguments=arguments,
        filename=file_name(member.campaign, name),
    )


def member_of(job: Job) -> Membership | None:
    """Whom the file is written for, if they still have the rights with which they asked."""
    try:
        member = find_member(UUID(job.arguments["campaign"]), job.user)
    except Membership.DoesNotExist:
        return None
    if member.is_gm and job.arguments["as"]:
        member = member.preview_as_player(UUID(job.arguments["as"]))
    return member if _rights(member) == job.arguments["rights"] else None


def _rights(member: Membership) -> list[str]:
    sees = ["everything"] if member.is_gm else sorted(map(str, played_by(member)))
    return [str(member.id), *sees]


def export(job: Job, progress: Progress) -> None:
    with files.writing_result(job) as file, snapshot():
        if not (member := member_of(job)):
            raise Refusal(RIGHTS_CHANGED)
        WRITERS[job.arguments["name"]](member, file, progress, **job.arguments["options"])
    running.finish(job)
