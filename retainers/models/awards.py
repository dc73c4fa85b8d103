from django.db import models

from campaigns.models import GameRow
from campaigns.models.json_field import TypedJSONField
from retainers.models.employers import Employer
from retainers.models.expeditions import Participant
from retainers.models.json_types import (
    StoredSheet,
)
from retainers.models.retainers import Retainer


class Award(GameRow):
    """A step in someone's XP at which the rules may have capped it.

    When an earlier award is amended, the difference is passed through each of these in turn.
    """

    employer = models.ForeignKey(Employer, models.CASCADE, null=True, related_name="+")
    retainer = models.ForeignKey(Retainer, models.CASCADE, null=True, related_name="+")
    participant = models.ForeignKey(Participant, models.CASCADE, null=True, related_name="+")
    sheet_before = TypedJSONField(
        StoredSheet, default=dict, help_text="Unless the participant has it."
    )
    offered = models.BigIntegerField(default=0, help_text="Before any bonus or cap.")
    took_class = models.CharField(max_length=200, default="", help_text="If that was the step.")
