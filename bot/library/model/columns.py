"""A set that was pasted from a spreadsheet, or saved as CSV: a game and a position in each row."""

import csv
import re
from collections.abc import Iterable, Iterator

from bot.core.errors import Refusal
from bot.core.names import unaccented
from solver.core.text import _, quoted

_FIRST_CELL = re.compile(
    r'\s*(?:[0-9]+([,;]))?(?:"[^"]*"|[^\W\d][\w\'’-]*(?: [^\W\d][\w\'’-]*)*|#)[ \xa0]*([,;])'
)
"""A name or a quoted cell, perhaps after a row's number, with its delimiter."""
_HEADINGS = {"game", "games", "tro choi", "tro"}
_PART_OF_A_POSITION = re.compile(r"(heap|pile|row|part|position|dong|hang|phan|the co) ?[0-9a-z]?")


def without_columns(rows: Iterable[str]) -> Iterator[str]:
    """Each as a plain line. A row of headings and a column of row numbers are left out.

    >>> list(without_columns(["No.\\tGame\\tPosition", "1\\tnim\\t3 4 5", "kayles,5,3", '"1,3,4";10 12', "1,3 5"]))
    ['nim 3 4 5', 'kayles 5 3', '1,3,4: 10 12', '1,3 5']
    """
    for row in rows:
        cells = _cells(row.lstrip("\ufeff"))
        if not row.strip(",; \t\xa0"):
            continue
        if len(cells) < 2:
            yield row
        elif _is_heading(cells):
            _check_headings(cells, row)
        else:
            yield _line(cells, row)


def _cells(row: str) -> list[str]:
    found = _FIRST_CELL.match(row)
    delimiter = "\t" if "\t" in row.strip() else found[2] if found else None
    cells = next(csv.reader([row], delimiter=delimiter, skipinitialspace=True)) if delimiter else [row]
    cells = [cell.strip() for cell in cells if cell.strip()]
    holds_several = delimiter == "\t" and ";" in re.sub(r"\(.*\)", "", row)
    return [row] if holds_several else cells


def _is_heading(cells: list[str]) -> bool:
    return not any(cell[0].isdecimal() for cell in cells) and bool(_HEADINGS & set(map(unaccented, cells)))


def _check_headings(cells: list[str], row: str) -> None:
    """A column of points or answers would be read as one more heap."""
    game = next(at for at, cell in enumerate(cells) if unaccented(cell) in _HEADINGS)
    for at in range(game + 2, len(cells)):
        if not _PART_OF_A_POSITION.fullmatch(unaccented(cells[at])):
            raise _column_too_many(row, at + 1, cells[at])


def _column_too_many(row: str, number: int, cell: str) -> Refusal:
    return Refusal(
        _(
            "Nothing was saved. {row} has a column too many: column {n}, {cell}. "
            "Keep only the game and the position.",
            row=quoted(" ".join(row.split())),
            n=number,
            cell=quoted(cell),
        )
    )


def _line(cells: list[str], row: str) -> str:
    is_numbered = re.fullmatch(r"[0-9]+[.)]?", cells[0]) and (
        cells[1][0].isalpha() or (len(cells) > 2 and not cells[1].replace(" ", "").isdecimal())
    )
    game, *position = cells[1:] if is_numbered else cells
    # A heap in each cell is one position. A whole position in a cell is not continued in the next.
    if len(position) > 1 and any(" " in cell for cell in position):
        raise _column_too_many(row, len(cells) - len(position) + 2, position[1])
    is_a_set_or_code = game[0].isdecimal() and not game.replace(" ", "").isdecimal()
    return " ".join([game + ":" if is_a_set_or_code else game, *position])
