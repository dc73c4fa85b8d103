"""What is said of the dead."""

from campaigns.acts import Draft, action
from campaigns.models import Act
from retainers.models import Employer, Engagement, Retainer
from rules.refusal import Refusal


def record_of_death(person: Retainer | Employer) -> Engagement | Employer:
    """The row that says how they died. A retainer's is the spell of service that it ended."""
    record = person if isinstance(person, Employer) else person.engagement
    if record is None or record.day_of_death is None:
        raise Refusal(f"{person} is not dead.")
    return record


def cause_of_death(record: Engagement | Employer) -> str:
    return record.fate_note if isinstance(record, Employer) else record.ending_note


def set_cause_of_death(act: Draft, record: Engagement | Employer, how: str) -> None:
    act.change(record, **{"fate_note" if isinstance(record, Employer) else "ending_note": how})


@action(Act.Kind.STORY)
def write_epitaph(act: Draft, person: Retainer | Employer, how: str, epitaph: str) -> None:
    record = record_of_death(person)
    act.pin(record, "fate" if isinstance(record, Employer) else "ending")
    act.tell(f"{person} was remembered")
    if how and how != cause_of_death(record):
        act.tell(f"How they died: {how}")
    if epitaph and epitaph != record.epitaph:
        act.tell(f"“{epitaph}”")
    set_cause_of_death(act, record, how)
    act.change(record, epitaph=epitaph)
