from retainers.models.awards import Award
from retainers.models.employers import Employer, Seat, Watch
from retainers.models.engagements import Engagement
from retainers.models.expeditions import Expedition, Participant
from retainers.models.items import Item
from retainers.models.ledger import Entry
from retainers.models.retainers import Retainer, ScoreEvent
from retainers.models.rulings import Ruling
from retainers.models.table_rolls import TableRoll
from retainers.models.written_entries import WrittenEntry

__all__ = [
    "Award",
    "Employer",
    "Engagement",
    "Entry",
    "Expedition",
    "Item",
    "Participant",
    "Retainer",
    "Ruling",
    "ScoreEvent",
    "Seat",
    "TableRoll",
    "Watch",
    "WrittenEntry",
]
