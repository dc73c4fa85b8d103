"""Taps on the page of the sample's expedition under way, as the server answers them."""

from collections.abc import Iterator
from functools import partial

from django.urls import reverse

from bench import targets
from bench.measure import Measure
from bench.servers import TimingClient
from campaigns.models import Act, Campaign
from retainers.models import Expedition
from tests.visitor import parse


def page_of(campaign: Campaign) -> str:
    expedition = Expedition.of(campaign).under_way().get()
    return reverse("expedition", args=[campaign.id, expedition.id])


def measures(gm: TimingClient, campaign: Campaign, size: int) -> Iterator[Measure]:
    """Each is sent to the address that the page gives it, and is undone before the next."""
    path = page_of(campaign)

    def tap(url: str, **values: object) -> float:
        revision = Campaign.objects.values_list("revision", flat=True).get(pk=campaign.pk)
        headers = {
            "HX-Request": "true",
            "HX-Current-URL": path,
            "HX-Target": "dialog",
            "X-Shown-Revision": str(revision),
        }
        seconds = gm.post(url, headers, **values)
        gm.post(reverse("undo", args=[campaign.id, Act.of(campaign).in_effect()[0].id]))
        return seconds

    gm.get(path)
    page = parse(gm.text)
    attacks = page.xpath("//button[contains(@formaction, '/attack/')]/@formaction")
    hits = [f"{url}?step&quietly" for url in page.xpath("//*[@name='hp']/@data-saves-to")]
    turns = page.xpath("//button[@name='turns']/@formaction")
    for name, urls, values, target in (
        ("an attack", attacks, {}, targets.CHECK_HIT_OR_PAYMENT),
        ("a hit", hits, {"hp": -1}, targets.CHECK_HIT_OR_PAYMENT),
        ("a turn", turns, {"turns": 1}, targets.PAGE_OR_ACT),
    ):
        if urls:  # Not every game has attacks.
            take = partial(tap, urls[0], **values)
            yield Measure(f"Expedition: {name}, with {size} retainers", target, take, 15)
