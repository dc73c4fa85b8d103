import secrets
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from retinue.disk import whole_file


def stored_secret_key(data_dir: Path) -> str:
    """The instance's key, made on first use. Processes that start together get the same one."""
    path = data_dir / "secret-key"
    if not path.exists():
        with FileLock(data_dir / "lock"):
            if not path.exists():
                with whole_file(path) as draft:
                    draft.write_text(secrets.token_urlsafe(50))
    try:
        key, fault = path.read_text().strip(), "empty"
    except UnicodeDecodeError:
        key, fault = "", "not text"
    if not key:
        raise ImproperlyConfigured(
            f"{path} is {fault}. Put the key back, or delete the file to have a new one made. "
            "A new key signs everyone out, and ends open invitations and read-only links."
        )
    return key
