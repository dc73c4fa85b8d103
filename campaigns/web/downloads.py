"""Sending a file for the browser to save."""

from collections.abc import Callable
from tempfile import TemporaryFile
from typing import IO

from django.conf import settings
from django.http import FileResponse
from django.utils.text import slugify

from campaigns.models import Campaign
from campaigns.web.rendering import PRIVATE


def download(campaign: Campaign, name: str, write: Callable[[IO[bytes]], object]) -> FileResponse:
    return attachment(file_name(campaign, name), write)


def file_name(campaign: Campaign, name: str) -> str:
    return f"{slugify(campaign.name, allow_unicode=True)[:60] or 'retinue'}-{name}"


def attachment(name: str, write: Callable[[IO[bytes]], object]) -> FileResponse:
    """Written to disk first, so that neither its size nor a slow reader ties up the database."""
    file = TemporaryFile(dir=settings.DATA_DIR)  # noqa: SIM115 - the response closes it
    try:
        write(file)
    except BaseException:
        file.close()
        raise
    file.seek(0)
    reply = FileResponse(file, as_attachment=True, filename=name, headers=PRIVATE)
    reply.block_size = 2**16
    return reply
