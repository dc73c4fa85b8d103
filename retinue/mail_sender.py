"""Settings for sending mail."""

import re
from typing import Any

_OPTIONS = {
    "smtp": {
        "host": "EMAIL_HOST",
        "port": "EMAIL_PORT",
        "username": "EMAIL_HOST_USER",
        "password": "EMAIL_HOST_PASSWORD",
        "use_tls": "EMAIL_USE_TLS",
        "use_ssl": "EMAIL_USE_SSL",
        "timeout": "EMAIL_TIMEOUT",
    },
    "filebased": {"file_path": "EMAIL_FILE_PATH"},
}


def default_sender(public_host: str, smtp_user: str) -> str:
    """Mail servers refuse a sender at a bare IP address, so only a domain name will do."""
    if re.fullmatch(r"[^:]+\.[^\d.][^.]*", public_host):
        return f"retinue@{public_host}"
    return smtp_user if "@" in smtp_user else "retinue@localhost"


def as_mailer(settings: dict[str, Any]) -> dict[str, Any]:
    """The `EMAIL_…` settings of django-environ, as an entry of Django 6.1's `MAILERS`."""
    backend = settings["EMAIL_BACKEND"]
    options = _OPTIONS.get(backend.split(".")[-2], {})
    given = {option: settings[name] for option, name in options.items() if settings.get(name)}
    return {"BACKEND": backend, "OPTIONS": given}
