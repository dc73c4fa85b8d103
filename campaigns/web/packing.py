"""Pages kept gzipped, with an ending that is new each time.

A long roster takes longer to compress than to draw, and is ten times smaller to keep. But
its last lines hold a CSRF token and a one-time key, which must never be kept.
"""

import struct
from collections.abc import Iterable
from typing import NamedTuple

from isal import isal_zlib as zlib

LEVEL = 1
GZIP, BARE = 16 + zlib.MAX_WBITS, -zlib.MAX_WBITS


class Packed(NamedTuple):
    """A gzip stream that is not yet closed, with the checksum and size of what is in it."""

    start: bytes
    checksum: int
    size: int

    @classmethod
    def of(cls, pieces: Iterable[bytes]) -> "Packed":
        packer, packed, checksum, size = zlib.compressobj(LEVEL, wbits=GZIP), [], 0, 0
        for piece in pieces:
            packed.append(packer.compress(piece))
            checksum, size = zlib.crc32(piece, checksum), size + len(piece)
        return cls(b"".join(packed) + packer.flush(zlib.Z_SYNC_FLUSH), checksum, size)

    def ending_in(self, end: bytes) -> bytes:
        trailer = struct.pack("<II", zlib.crc32(end, self.checksum), self.size + len(end))
        return self.start + zlib.compress(end, LEVEL, BARE) + trailer
