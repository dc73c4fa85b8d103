"""The API's route for a retainer as a document of another tool."""

from typing import Any
from uuid import UUID

from exchange.exports import foundry
from retinue.api.access import ApiRequest
from retinue.api.routing import get


@get("/retainers/{uuid:retainer_id}/foundry", dict[str, Any])
def foundry_actor(request: ApiRequest, retainer_id: UUID) -> dict[str, Any]:
    """An actor for Foundry VTT, in a game that suits. A player’s has no loyalty or GM notes."""
    return foundry.actor_for(request.member, retainer_id)
