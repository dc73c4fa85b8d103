"""What the sample campaign's GM has written."""

from campaign_setup.demo.game import DemoGame
from retainers.actions import epitaphs, written_entries
from retainers.models import Expedition, Retainer


def write_tales(table: DemoGame) -> None:
    """A deed; and, where there has been one, a report of an expedition and an epitaph."""
    retainers = Retainer.of(table.campaign_id)
    hero, dead = retainers.in_service()[0], retainers.filter(status=Retainer.Status.DEAD).first()
    if expedition := Expedition.of(table.campaign_id).settled().last():
        with table.act() as act:
            report = (
                "We came home **heavier than we left**, and nobody wants to go back.\n\n"
                "- The second stair is not safe\n- Something followed us as far as the ford"
            )
            written_entries.write(act, expedition, report, "What we found")
    if dead:
        with table.act() as act:
            epitaph = "Went first, so that we need not."
            epitaphs.write_epitaph(act, dead, "Holding a door that would not shut", epitaph)
    with table.act() as act:
        deed = f"When the light went out, {hero} went back for the map *alone*, and said nothing."
        written_entries.write(act, None, deed, "Back for the map", [hero.id.hex])
