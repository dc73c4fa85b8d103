import re


def default_sender(public_host: str, smtp_user: str) -> str:
    """Mail servers refuse a sender at a bare IP address, so only a domain name will do."""
    if re.fullmatch(r"[^:]+\.[^\d.][^.]*", public_host):
        return f"retinue@{public_host}"
    return smtp_user if "@" in smtp_user else "retinue@localhost"
