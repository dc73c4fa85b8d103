"""Parts of a page that a browser has already, and so need not be sent again.

A long page costs a browser ten times what it costs the server. So each part of it is stamped
with a checksum, and `swapping.js` sends back the stamps that it holds.
"""

from django.http import HttpRequest
from isal.isal_zlib import crc32


def held(request: HttpRequest) -> frozenset[str]:
    return frozenset(request.META.get("HTTP_X_STAMPS", "").split())


def stamped(tag: str, pk: str, inside: bytes, held: frozenset[str]) -> bytes:
    """An element, which is left empty if the browser holds this very one. `pk` must be safe."""
    stamp = f"{crc32(inside, crc32(pk.encode())):x}"
    opening = f'<{tag} id="{pk}" data-stamp="{stamp}">'
    return b"%b%b</%b>" % (opening.encode(), b"" if stamp in held else inside, tag.encode())
