"""Storing the rows of a campaign file, a few at a time."""

from collections.abc import Iterator

from django.db.models import Model

from campaigns.models import Campaign, direct_writes
from campaigns.models.ownership import back_links, owned_models, rows_in_a_step
from exchange.campaign_file import format
from exchange.campaign_file.format import Row


def store(campaign: Campaign, tables: dict[str, list[Row]]) -> Iterator[int]:
    """Yields how many rows each step added. Every link holds after every step."""
    in_order = [model for model in owned_models() if model in format.TABLE_OF]
    for model in in_order:
        for rows in _steps(model, tables):
            _insert(model, rows, campaign)
            yield len(rows)
    for model in in_order:
        for link in back_links(model):
            for rows in _steps(model, tables):
                _fill_in(model, link.attname, rows)
                yield 0


def _steps(model: type[Model], tables: dict[str, list[Row]]) -> Iterator[list[Row]]:
    rows, size = tables[format.TABLE_OF[model]], rows_in_a_step(model)
    return (rows[start : start + size] for start in range(0, len(rows), size))


@direct_writes()
def _insert(model: type[Model], rows: list[Row], campaign: Campaign) -> None:
    """A link to a table that comes later is left empty, for `_fill_in`."""
    fixed = {"campaign_id": campaign.id} | {link.attname: None for link in back_links(model)}
    model._base_manager.bulk_create(model(**row | fixed) for row in rows)


@direct_writes()
def _fill_in(model: type[Model], column: str, rows: list[Row]) -> None:
    linked = [model(id=row["id"], **{column: row[column]}) for row in rows if row[column]]
    model._base_manager.bulk_update(linked, [column])
