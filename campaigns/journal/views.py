from uuid import UUID

from campaigns.acts import undo as undoing
from campaigns.journal import actions, entries
from campaigns.models import Roll
from campaigns.web.access import button_view, find
from campaigns.web.request import ActRequest


@button_view(players=True)
def undo(request: ActRequest, act_id: UUID) -> None:
    undoing.undo(request.act, entries.find_act(request.member, act_id, to_undo=True))


@button_view()
def reveal_roll(request: ActRequest, roll_id: UUID) -> None:
    actions.reveal_roll(request.act, find(request, Roll, roll_id))
