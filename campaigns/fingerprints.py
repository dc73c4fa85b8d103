import hashlib


def fingerprint(*values: object) -> str:
    """A short text that is the same for the same values, in any process."""
    return hashlib.sha256(ascii(values).encode()).hexdigest()[:16]
