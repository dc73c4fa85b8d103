import re
from typing import NamedTuple

QUICK_SHARE = 20


class Options(NamedTuple):
    only: str
    """A pattern for the names of the measures to take."""
    quick: bool
    """Whether the run only shows that the benchmark works."""

    def wants(self, name: str) -> bool:
        return bool(re.search(self.only, name, re.IGNORECASE))

    def repeats(self, usual: int) -> int:
        return 1 if self.quick else usual

    def size(self, usual: int) -> int:
        return usual // QUICK_SHARE if self.quick else usual
