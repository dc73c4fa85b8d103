import pytest

from rules.refusal import Refusal
from rules.throws import Throw


@pytest.mark.parametrize(
    ("written", "faces", "total"),
    [
        ("3d6", (2, 5, 6), 13),
        ("d6 + 15", (4,), 19),
        ("2D4−1", (1, 3), 3),
        ("lowest of 3d6", (5, 2, 6), 2),
        ("highest 3 of 4d6", (4, 1, 6, 3), 13),
        ("10", (), 10),
    ],
)
def test_a_throw_is_read_as_books_print_it(written, faces, total):
    throw = Throw.parse(written)
    assert (len(throw.dice), throw.total(faces)) == (len(faces), total)


@pytest.mark.parametrize("written", ["", "d", "0d6", "3d6*2", "lowest 4 of 3d6", "100d6"])
def test_anything_else_is_refused(written):
    with pytest.raises(Refusal):
        Throw.parse(written)
