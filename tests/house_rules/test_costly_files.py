"""Small files that would take a parser a great deal of memory."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from rules.games import open_rulebook, system_names
from rules.house import files
from rules.house.toml_shape import check_shape
from rules.refusal import Refusal

DEEP, MANY, LONG = "8 levels", "20,000 dots and brackets", "120 characters"
COSTLY = [
    ("a." * 20_000 + "a=1", DEEP),
    ("a." * 90_000 + "a=1", DEEP),
    ("".join(f"k{n}{'.a' * 899}=1\n" for n in range(105)), DEEP),
    ("\"a\" . 'b' .\t" * 15_000 + "a=1", DEEP),
    ("[" + "a." * 90_000 + "a]", DEEP),
    ("a={" + "a." * 90_000 + "a=1}", DEEP),
    ("a=" + "[" * 90_000 + "]" * 90_000, DEEP),
    ("a=" + "[\n" * 90_000, DEEP),
    ("a=" + "{a=" * 45_000 + "1" + "}" * 45_000, DEEP),
    ("".join(f"[{n}.a.a.a.a.a.a.a]\n" for n in range(9_000)), MANY),
    ("".join(f"{n}={{}}\n" for n in range(21_000)), MANY),
    ("format=0x" + "f" * 190_000, LONG),
    ('a="' + '\\"' * 95_000, "not a TOML file"),
    ('a="""' + '\\"""' * 45_000 + "\\", "not a TOML file"),
    # The costliest that is let through.
    ("".join(f"{n}.a.a.a.a.a.a.a=1\n" for n in range(2_850)), "Field required"),
]
READ_UNDER_A_CAP = """
import json, resource, sys
from rules.house import files
from rules.refusal import Refusal

texts = json.load(sys.stdin)
with open("/proc/self/statm") as sizes:
    cap = int(sizes.read().split()[0]) * resource.getpagesize() + 40 * 2**20
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
for text in texts:
    try:
        files.read(text, "ose", [])
    except Refusal as refusal:
        print(refusal.message)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces a cap on memory")
def test_costly_files_are_refused_within_40_mb():
    done = subprocess.run(
        [sys.executable, "-c", READ_UNDER_A_CAP],
        input=json.dumps([text for text, _ in COSTLY]),
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    for refusal, (_, reason) in zip(done.stdout.splitlines(), COSTLY, strict=True):
        assert reason in refusal


def test_the_form_names_the_line(ose):
    text = 'game = "ose"\n\n' + "a." * 90_000 + "a=1"
    page = ose.refused(ose.form("upload_rules"), text=text)
    assert "Line 3 passes the limit of 8 levels" in page.error()


@given(st.text("\"'\\#.[{\n a"), st.booleans())
def test_a_string_can_hold_anything_and_hides_nothing_that_follows_it(text, multiline):
    toml = tomli_w.dumps({"note": text + ".[{" * 9 + text}, multiline_strings=multiline)
    check_shape(toml)
    with pytest.raises(Refusal, match=DEEP):
        check_shape(toml + "a." * 8 + "a=1")


@pytest.mark.parametrize(
    "line",
    [
        "# it's \"open ......... [[[[[[[[[",
        "a = 'C:\\.........\\'",
        "a = '''it's\n.........''''",
        'a = """.........\\\n"""""',
        "a = [1.5, 1.5, 1.5, 1.5, 1.5, 1.5, 1.5, 1.5, 1.5]",
    ],
)
def test_nor_do_comments_decimals_and_the_rarer_strings(line):
    check_shape(line)
    with pytest.raises(Refusal, match=DEEP):
        check_shape(f"{line}\n{'a.' * 8}a=1")


@pytest.mark.parametrize("game", system_names())
def test_a_file_with_every_table_at_its_longest_is_read(game):
    sections = [key for key, each in open_rulebook(game).sections.items() if each.columns]
    rows = "".join(f"[[sections.{key}.rows]]\n" * 100 for key in sections)
    read = files.read(f'game = "{game}"\n{rows}', game, [])
    assert [len(each["rows"]) for each in read.sections.values()] == [100] * len(sections)
