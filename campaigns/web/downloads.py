"""Sending a file for the browser to save."""

from collections.abc import Callable
from tempfile import TemporaryFile
from typing import IO

from django.http import FileResponse
from django.utils.text import slugify

from campaigns.models import Campaign
from campaigns.web.rendering import PRIVATE


def download(campaign: Campaign, name: str, write: Callable[[IO[bytes]], object]) -> FileResponse:
    """Written to disk first, so that neither its size nor a slow reader ties up the database."""
    file = TemporaryFile()  # noqa: SIM115 - the response closes it
    write(file)
    file.seek(0)
    name = f"{slugify(campaign.name, allow_unicode=True)[:60] or 'retinue'}-{name}"
    return FileResponse(file, as_attachment=True, filename=name, headers=PRIVATE)
