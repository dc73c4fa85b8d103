"""Stat blocks and names, read with no campaign."""

import textwrap

import pytest

from exchange.roster_import.reading import ParsedRoster
from rules.games import load_system, system_names

TAM = "Tam, Fighter 1: AC 4 [15], HP 6, Att 1 × spear (1d6), THAC0 19 [0], ML 8"
FROM_A_PDF = """Hirelings at the Inn

Brother Odo (Cleric 2)
A stout friar who will ﬁght until dead.
AC 5 [14], HD 2 (9hp), Att 1 × mace (1d6+1), THAC0 18 [+1], MV 60’ (20’),
SV D11 W12 P14 B16 S15 (C2), ML 9, AL Lawful, XP 20, STR 13 INT 9
WIS 14 DEX 8 CON 11 CHA 10
▶ Spells: cure light wounds.
▶ Items: holy symbol, 12gp.

3 guards: AC 7 [12], HD 1 (4hp), Att 1 × sword (1d8), THAC0
19 [0], MV 120’ (40’), ML 7. Pell the Red, Magic-
user 1: AC 9 [10], hp 3, Att 1 × dag-
ger (1d4), ML 6"""
FIFTH = """Guard
Medium humanoid (any race), any alignment
Armor Class 16 (chain shirt, shield)
Hit Points 11 (2d8 + 2)
Speed 30 ft.
STR\tDEX\tCON\tINT\tWIS\tCHA
13 (+1)\t12 (+1)\t12 (+1)\t10 (+0)\t11 (+0)\t10 (+0)
Skills Perception +2
Actions
Spear. Melee Weapon Attack: +3 to hit, reach 5 ft. Hit: 4 (1d6 + 1) piercing damage.

### Commoner
*Medium or Small Humanoid, Neutral*
**AC** 10 **Initiative** +0 (10)
**HP** 4 (1d8)
Club. Melee Attack Roll: +2, reach 5 ft. Hit: 2 (1d4) Bludgeoning damage."""


def read(text, game="ose", **answers):
    roster = ParsedRoster(text, load_system(game), answers)
    assert roster.faults() == []
    return roster


def shown(roster):
    sheets = roster.system.sheets
    profiles = ((each, sheets.retainer_profile(each.sheet, each.kind)) for each in roster.recruits)
    return [(each.name, profile.hp_max, profile.line) for each, profile in profiles]


def test_a_stat_block_is_what_the_sheet_then_shows():
    roster = read(TAM)
    (tam,) = roster.recruits
    assert shown(roster) == [("Tam", 6, "AC 4 · THAC0 19 · 1d6")]
    assert (tam.sheet["class"], tam.sheet["level"], tam.scores) == ("fighter", 1, {"loyalty": 8})
    assert (tam.record["gm_notes"], roster.remarks()) == ("Att 1 × spear (1d6)", [])


@pytest.mark.parametrize(
    ("game", "text", "people"),
    [
        (
            "ose",
            FROM_A_PDF,
            [
                ("Brother Odo", 9, "AC 5 · THAC0 18 · 1d6+1"),
                ("Guards", 4, "AC 7 · THAC0 20 · 1d8"),
                ("Pell the Red", 3, "AC 9 · THAC0 19 · 1d4"),
            ],
        ),
        (
            "ose",
            "1. Tam (F1; AC 4; hp 6; #AT 1; D 1-6; Save F1) S 16, I 9, W 10, D 14, C 11, Ch 8\n"
            "2. Pell: AC 7, T2, hp 5, D 2-7\n3. Bandits (2): AC 6, HD 1, hp 5, 4, Dmg 2-8",
            [
                ("Tam", 6, "AC 4 · THAC0 17 · 1d6"),
                ("Pell", 5, "AC 7 · THAC0 19 · 1d6+1"),
                ("Bandit 1", 5, "AC 6 · THAC0 20 · 2d4"),
                ("Bandit 2", 4, "AC 6 · THAC0 20 · 2d4"),
            ],
        ),
        (
            "dnd5e",
            FIFTH,
            [
                ("Guard", 11, "AC 16 · +3 to hit · 1d6+1"),
                ("Commoner", 4, "AC 10 · +2 to hit · 1d4"),
            ],
        ),
        (
            "cairn",
            "Bandit\n4 HP, 1 Armor, 12 STR, 10 DEX, 8 WIL, spear (d8)\n- Loyal to the leader.\n\n"
            "Old Wren\n3 HP 9 STR 14 DEX 11 WIL, bow (d6)",
            [
                ("Bandit", 4, "d8 · STR 12 · DEX 10 · WIL 8 · Armor 1"),
                ("Old Wren", 3, "d6 · STR 9 · DEX 14 · WIL 11 · Armor 0"),
            ],
        ),
    ],
)
def test_blocks_as_each_game_prints_them(game, text, people):
    assert shown(read(text, game)) == people


@pytest.mark.parametrize(
    ("game", "text", "hp", "figures"),
    [
        ("bfrpg", "Tam: AC 15 (11), F1, #At 1, Dam 1d6, Sv F1, Ml 8, HP 6", 6, {"AC 15", "1d6"}),
        ("bfrpg", "Tam\nArmor Class: 14\nHit Dice: 2+1\nDamage: 1d8", 10, {"AC 14", "1d8"}),
        ("osric", "Tam (AC 10; MV 120 ft; hp 11; Dmg 1d8+1; Str 17)", 11, {"AC 10", "1d8+1"}),
        ("osric", TAM, 6, {"AC 4", "1d6"}),
        ("knave", "Tam: HP 6, Armor 13, Morale 8, spear (d8)", 6, {"Armor 13", "d8"}),
        ("mausritter", "**Tam** — 3hp, STR 9, WIL 7\nAttacks: d8 sword", 3, {"WIL 7", "d8"}),
    ],
)
def test_the_printed_figures_are_in_the_stat_line(game, text, hp, figures):
    ((name, full, line),) = shown(read(text, game))
    assert (name, full) == ("Tam", hp)
    assert figures <= set(line.split(" · "))


@pytest.mark.parametrize("game", system_names())
def test_in_every_game_a_figure_is_on_the_sheet_or_in_the_notes(game):
    roster = read("Tam: AC 2 [17], HP 23, Att 1 × pike (3d4), ML 11, AL Chaotic", game)
    ((name, full, line),), (tam,) = shown(roster), roster.recruits
    notes = tam.record["gm_notes"]
    assert name == "Tam"
    assert full == 23 or "HP: 23" in notes
    assert any(each.endswith((" 2", " 17")) for each in line.split(" · ")[:1]) or "2 [17]" in notes
    assert 11 in tam.scores.values() or "Morale: 11" in notes
    assert "pike (3d4), AL Chaotic" in notes


def test_what_is_not_understood_goes_to_the_notes_and_a_differing_thac0_is_said():
    roster = read(FROM_A_PDF)
    odo, guards, _ = roster.recruits
    assert (odo.status, odo.sheet["xp"], odo.sheet["wis"]) == ("serving", 1500, 14)
    assert odo.record["gear"] == "holy symbol, 12gp"
    assert odo.record["gm_notes"].splitlines() == [
        "A stout friar who will fight until dead.",
        "HD 2, Att 1 × mace (1d6+1), MV 60’ (20’), SV D11 W12 P14 B16 S15 (C2), AL Lawful, XP 20",
        "Spells: cure light wounds.",
    ]
    assert (guards.kind, guards.record["heads"], guards.scores) == ("mercenary", 3, {"morale": 7})
    assert guards.record["gm_notes"].endswith("THAC0: 19 [0]")
    assert roster.remarks() == [
        "About nobody, and left out: “Hirelings at the Inn”.",
        "Guards, THAC0: It is printed as 19 [0], and the sheet works out 20. "
        "The printed one is kept in the notes.",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Tam, Pell and Old Meg",
        "Tam\nPell\nOld Meg\n",
        "Hirelings:\n- Tam\n- Pell\n- Old Meg",
        "1. Tam, Fighter 1\n2) Pell (porter)\n3. Old Meg, a cook with a limp",
        "Tam, Fighter 1\nPell, Thief 2\nOld Meg, cook",
        "• Tam: HP 4\n• Pell\n• Old Meg - a cook",
        "Tam (F1), Pell; Old Meg.",
    ],
)
def test_a_list_of_names(text):
    assert [each.name for each in read(text).recruits] == ["Tam", "Pell", "Old Meg"]


def test_a_group_with_a_row_of_boxes_for_each():
    text = "3 Guards: AC 13, HD 1, Dam 1d8, Ml 8\nHP 6 ☐☐☐☐☐ ☐\n3 ☐☐☐\n2 ☐☐\nTam: AC 15, HP 1 ☐"
    people = [(name, hp) for name, hp, _ in shown(read(text, "bfrpg"))]
    assert people == [("Guard 1", 6), ("Guard 2", 3), ("Guard 3", 2), ("Tam", 1)]


@pytest.mark.parametrize(
    "head", [", Thief 2:", " (Level 2 Thief)", ", 2nd-level thief:", " the Thief 2:", "\nT2\n"]
)
def test_a_class_and_level_however_they_are_put(head):
    (pell,) = read(f"Pell{head} AC 7, HP 5").recruits
    assert (pell.name, pell.sheet["class"], pell.sheet["level"]) == ("Pell", "thief", 2)


def test_a_page_of_any_width_reads_the_same():
    pell = (
        "Pell the Red, Magic-user 2: AC 9 [10], HD 2 (5hp), Att 1 × dagger (1d4), THAC0 19 [0], "
        "MV 120’ (40’), SV D13 W14 P13 B16 S15 (M2), ML 6, AL Neutral, XP 20, STR 9 INT 15 CHA 8"
    )
    meg = "Old Meg (AC 9; NM; hp 2; #AT 1; D 1-4; Save NM; ML 6)"

    def people(width):
        text = "\n".join(textwrap.fill(block, width) for block in (TAM, pell, meg))
        return [(each.name, each.sheet, each.scores) for each in read(text).recruits]

    whole = people(500)
    assert [name for name, _, _ in whole] == ["Tam", "Pell the Red", "Old Meg"]
    assert [width for width in range(24, 110) if people(width) != whole] == []


def test_whatever_is_ambiguous_can_be_answered_the_other_way():
    apart = read("3 men-at-arms", **{"heads_3_men-2dat-2darms": "apart"})
    assert [each.name for each in apart.recruits] == [f"Man-at-arms {n}" for n in (1, 2, 3)]
    assert [(e.name, e.record["heads"]) for e in read("Two Knives").recruits] == [("Two Knives", 1)]
    (tam,) = read(f"{TAM}\nVery Brave", line_very_brave="note", morale="notes_for_the_gm").recruits
    assert (tam.scores, tam.record["gm_notes"].splitlines()[1:]) == (
        {},
        ["Very Brave", "Morale: 8"],
    )
    (mouse,) = read("Sorrel: 2 HP, 14 WIL", column_C_wil="sheet.wis").recruits
    assert mouse.sheet["wis"] == 14


def test_two_people_run_together_are_not_merged_in_silence():
    roster = read("Tam AC 4 HP 6 Pell AC 7 HP 3")
    assert "Pell AC 7 HP 3" in roster.recruits[0].record["gm_notes"]
    assert roster.remarks()[0].startswith("Tam: A second AC goes to the notes.")


def test_a_table_with_a_stat_block_in_its_notes_is_still_a_table():
    (tam,) = read('Name,Notes\nTam,"AC 4, HP 6"').recruits
    assert (tam.sheet["hp_max"], tam.record["gm_notes"]) == (3, "AC 4, HP 6")
