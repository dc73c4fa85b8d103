"""Random runs of play through the pages, which are checked after every act."""

import pytest

pytest.register_assert_rewrite(
    *(
        f"tests.machine.{name}"
        for name in ("anything", "invariants", "machine", "previews", "service")
    )
)
