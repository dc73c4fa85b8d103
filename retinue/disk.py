"""Writing files that a power cut can't leave half written, and saying why a write failed."""

import errno
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Yields an empty draft that only its owner can read. It becomes `path` once it is on disk."""
    handle, name = tempfile.mkstemp(prefix=f"{path.name}.", suffix=".part", dir=path.parent)
    draft = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            yield draft
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    _sync_folder(path.parent)


def in_words(fault: OSError) -> str:
    """For an operator, without Python's error number."""
    reason = fault.strerror or str(fault)
    return f"Can’t use {fault.filename}: {reason}" if fault.filename else reason


def _sync_folder(folder: Path) -> None:
    """A file's name is kept in its folder. Windows and some network drives can't sync one."""
    try:
        handle = os.open(folder, os.O_RDONLY)
    except PermissionError:
        return
    try:
        os.fsync(handle)
    except OSError as fault:
        if fault.errno not in {errno.EINVAL, errno.ENOTSUP}:
            raise
    finally:
        os.close(handle)
