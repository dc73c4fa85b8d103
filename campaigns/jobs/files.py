"""A job's files: the upload that it reads, and the file that it makes."""

import gzip
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import IO, cast

from django.conf import settings
from django.core.files.storage import FileSystemStorage

from campaigns.models import Job, JobChunk
from campaigns.short_transactions import in_short_transactions

CHUNK = 2**20


def uploads() -> FileSystemStorage:
    """Each is named for its job, which runs on the machine that received it."""
    return FileSystemStorage(settings.DATA_DIR / "uploads", file_permissions_mode=0o600)


@contextmanager
def writing_result(job: Job) -> Iterator[IO[bytes]]:
    """It is stored only at the end, since whatever writes it may be reading a snapshot."""
    with TemporaryFile(dir=settings.DATA_DIR) as packed:
        with gzip.open(packed, "wb", compresslevel=3) as file:
            yield cast(IO[bytes], file)
        packed.seek(0)
        chunks = iter(lambda: packed.read(CHUNK), b"")
        in_short_transactions(JobChunk.objects.create(job=job, data=data) for data in chunks)


def copy_result(job: Job, file: IO[bytes], *, gzipped: bool) -> None:
    if gzipped:
        for pk in job.chunks.order_by("pk").values_list("pk", flat=True):
            file.write(job.chunks.get(pk=pk).data)
        return
    with TemporaryFile(dir=settings.DATA_DIR) as packed:
        copy_result(job, packed, gzipped=True)
        packed.seek(0)
        with gzip.open(packed, "rb") as unpacked:
            shutil.copyfileobj(unpacked, file, CHUNK)
