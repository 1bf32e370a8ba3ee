"""Files as grids of text, however they were saved."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import PurePath

from storydec.errors import StoryDecError
from storydec.files import decode
from storydec.packs import limits
from storydec.packs.cells import tidy, unguarded
from storydec.packs.columns import PackTable, header_score
from storydec.packs.problems import fault

HEADER_WITHIN = 30
"""So many filled rows are searched for the header."""


@dataclass(frozen=True)
class Sheet:
    place: str
    """The file, and the sheet if it is a workbook, as messages name them."""
    name: str
    rows: dict[int, list[str]]
    """The rows that hold something, by their number."""


def filled_rows(rows: Iterable[Sequence[str]]) -> dict[int, list[str]]:
    """Number the rows, tidy their cells and drop the empty ones. Stops as soon as a limit is passed."""
    kept: dict[int, list[str]] = {}
    seen = 0
    for number, row in enumerate(rows, 1):
        seen += len(row)
        if seen > limits.CELLS:
            raise fault("too_many_cells", most=limits.CELLS)
        if not any(row):
            continue
        cells = [tidy(cell) if cell else "" for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > limits.COLUMNS:
            raise fault("too_many_columns", row=number, most=limits.COLUMNS)
        if cells:
            kept[number] = cells
        if len(kept) > limits.ROWS:
            raise fault("too_many_rows", most=limits.ROWS)
    return kept


def read_sheets(file: str, data: bytes) -> list[Sheet]:
    """The sheets of a workbook, or a text file as one sheet. Goes by what the file holds, not by its name."""
    if data.startswith(b"PK\x03\x04"):
        from storydec.packs.workbooks import read_workbook  # openpyxl is slow to import.

        return read_workbook(file, data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise fault("old_excel")
    text = decode(data)
    delimiter = max(",;\t|", key=lambda candidate: _best_header(text, candidate))
    try:
        rows = filled_rows(_records(text, delimiter))
    except StoryDecError as error:
        if error.key != "packs.cause.bad_quotes":
            raise
        # Spaces after a closing quote are not CSV, but people type them.
        rows = filled_rows(_records(re.sub(f'" +(?=[{delimiter}\r\n]|$)', '"', text), delimiter))
    return [Sheet(file, PurePath(file).stem, {n: [unguarded(cell) for cell in row] for n, row in rows.items()})]


def _best_header(text: str, delimiter: str) -> int:
    lines = islice((line for line in text[:100_000].splitlines() if line.strip(",;| \t")), HEADER_WITHIN)
    rows = [line.split(delimiter)[: limits.COLUMNS] for line in lines]
    return max((header_score(row, table) for row in rows for table in PackTable), default=0)


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    done = 0
    try:
        for record in csv.reader(
            io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True
        ):
            yield record or [""]
            done += 1
    except csv.Error as error:
        raise fault("huge_cell" if "limit" in str(error) else "bad_quotes", row=done + 1) from None
