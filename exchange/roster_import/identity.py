"""Reading a row's status, head count and kind, and asking the GM where they are unclear."""

import re

from exchange.roster_import import cells, classes, statuses, trades
from exchange.roster_import.classes import EMPLOYER
from exchange.roster_import.columns import NOTES, sheet_column
from exchange.roster_import.rows import ImportRow, Recruit
from rules import limits
from rules.kinds import NOT_PEOPLE

_REMARKS = ("gm_notes", "notes", NOTES)


def read_status(row: ImportRow, recruit: Recruit) -> None:
    if "status" not in row.cells:
        recruit.name, marked = statuses.of_name(recruit.name, row.questions)
        recruit.status = marked or _status_beside_class(row) or _status_in_notes(row)
        return
    column, text = row.cells["status"]
    recruit.status = statuses.of_cell(text, column.heading, row.questions)
    row.used.add("status")
    if not statuses.is_one_word(text):
        row.noted.add("status")


def _status_beside_class(row: ImportRow) -> str | None:
    if "class" not in row.cells:
        return None
    column, text = row.cells["class"]
    unmarked, status = statuses.of_name(text, row.questions)
    row.cells["class"] = column, unmarked
    return status


def _status_in_notes(row: ImportRow) -> str:
    if not row.notes_may_give_status:
        return row.section.status
    noted = (
        statuses.of_remark(text, column.heading, row.questions)
        for column, text in row.filled
        if column.meaning in _REMARKS and text.casefold() not in cells.DASHES
    )
    return next(filter(None, noted), row.section.status)


def ask_about_struck(row: ImportRow, recruit: Recruit) -> None:
    is_employer = recruit.kind == EMPLOYER
    recruit.status = statuses.of_struck(recruit.name, row.questions, is_employer=is_employer)


def read_heads(row: ImportRow, recruit: Recruit) -> None:
    """From their own column, or else from a count in the name or the trade."""
    recruit.record["heads"] = row.take("heads", cells.whole_number, 1, limits.HEADS) or 1
    for key, text in (("name", recruit.name), ("class", row.text("class"))):
        if "heads" in row.cells or not (found := trades.split_count(text)):
            continue
        count, rest = found
        # "2 Fighter" is a level, and "Two Knives" is a name.
        is_a_trade = trades.kind_of(rest, row.system) not in (None, "retainer")
        is_a_figure = key == "name" and not text.replace(" ", "").isalpha()
        if (is_a_trade or is_a_figure) and trades.is_a_group(text, count, row.questions):
            recruit.record["heads"], row.cells[key] = count, (row.cells[key][0], rest)
            recruit.name = rest if key == "name" else recruit.name
            return


def read_kind(row: ImportRow, recruit: Recruit) -> str:
    """From their class, their trade or their name. Nobody is given a share on a guess."""
    system, character_class = row.system, row.text("class")
    layout = system.sheets.retainer_layout
    if not character_class and "kind" in row.cells:  # A column headed "Type" may hold trades.
        row.cells["class"] = row.cells.pop("kind")
        character_class = row.text("class")
    is_a_group = recruit.record["heads"] > 1
    if classes.has_a_class(character_class, layout) and not is_a_group:
        return "retainer"
    said = (row.text("kind"), row.text(sheet_column(layout.trade_field)), character_class)
    told = [text for text in said if text and not classes.is_ordinary(text, layout)]
    for trade in filter(None, (*told, trades.in_name(recruit.name, system))):
        kind = trades.kind_of(trade, system)
        if kind == "retainer" and not is_a_group:
            return kind
        # Where the sheet has no trade, a porter or a guard is the game's ordinary retainer.
        if kind in NOT_PEOPLE or (kind not in (None, "retainer") and layout.trade_field):
            return row.questions.offer(trades.question(trade, kind or ""))
    has_a_level = re.search("[1-9]", row.text(sheet_column(layout.level_field)) + character_class)
    is_given_a_share = system.recruiting.usual_terms("retainer").share and "share" not in row.cells
    if is_given_a_share and (is_a_group or (told and not has_a_level)):
        trade = told[0] if told else recruit.name
        reason = f"Say what “{trade[:40]}” counts as. Only a retainer takes a share."
        return row.questions.insist(trades.question(trade), reason)
    return "retainer"
