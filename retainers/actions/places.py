"""Adding and editing places, and travelling between them."""

from uuid import UUID

from campaigns.acts import Draft, action
from campaigns.models import Act, Place
from rules.refusal import Refusal


@action(Act.Kind.SETUP)
def add_place(
    act: Draft, name: str, large: bool = False, size: str = "", pk: UUID | None = None
) -> Place:
    """The party starts out in the first one."""
    _refuse_namesake(act, name)
    place = act.add(Place(name=name, large=large, size=size), pk)
    act.tell(f"{name} was put on the map")
    if not act.campaign.place_id:
        act.change(act.campaign, place=place)
    return place


@action(Act.Kind.SETUP)
def edit_place(act: Draft, place: Place, name: str, large: bool, size: str = "") -> None:
    if name.lower() != place.name.lower():
        _refuse_namesake(act, name)
    act.tell(f"{place} was edited" if name == place.name else f"{place} is now called {name}")
    act.change(place, name=name, large=large, size=size)


def _refuse_namesake(act: Draft, name: str) -> None:
    if Place.of(act.campaign).filter(name__iexact=name).exists():
        raise Refusal(f"There is a place called {name} already.", "name")


@action(Act.Kind.TIME)
def travel_to(act: Draft, place: Place) -> None:
    act.change(act.campaign, place=place)
    act.tell(f"The party is now at {place}")
