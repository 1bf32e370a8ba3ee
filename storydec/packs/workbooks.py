"""Excel workbooks, in and out."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import PurePath
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.styles import Alignment, Font
from openpyxl.utils import column_index_from_string, get_column_letter
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.datavalidation import DataValidation

from storydec.errors import StoryDecError
from storydec.files import MEGABYTE
from storydec.packs import limits
from storydec.packs.columns import meaning
from storydec.packs.problems import fault
from storydec.packs.sheets import Sheet, filled_rows
from storydec.zips import ZipTooLarge, unzip

_MERGED_DOWN = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):\1(\d{1,7})"')
_WIDEST = 60


def read_workbook(file: str, data: bytes) -> list[Sheet]:
    try:
        data = _unpacked(data)
        with (
            warnings.catch_warnings(action="ignore"),  # About styles and extensions, which we do not read.
            closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as values,
            closing(load_workbook(io.BytesIO(data), read_only=True)) as formulas,
        ):
            if len(values.worksheets) > limits.FILES:
                raise fault("too_many_files", most=limits.FILES)
            sheets = [_read_sheet(file, sheet, formulas[sheet.title]) for sheet in values.worksheets]
    except StoryDecError:
        raise
    except Exception as error:
        # A damaged workbook fails in openpyxl, the archive or the XML parser, each in its own ways.
        raise fault("not_workbook") from error
    kept = [sheet for sheet in sheets if sheet.rows or meaning("tables", sheet.name)]
    return kept or [Sheet(file, PurePath(file).stem, {})]


def _unpacked(data: bytes) -> bytes:
    """The workbook with nothing compressed, since openpyxl unpacks without a limit."""
    try:
        parts = unzip(io.BytesIO(data), limits.UNPACKED_BYTES)
    except ZipTooLarge:
        raise fault("unpacks_too_large", most=limits.UNPACKED_BYTES // MEGABYTE) from None
    with zipfile.ZipFile(plain := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return plain.getvalue()


def _read_sheet(file: str, values: Any, formulas: Any) -> Sheet:
    rows = filled_rows(_cells(values, formulas))
    with values._get_source() as source:  # A sheet opened read-only offers no other way to its merged cells.
        merged = _MERGED_DOWN.findall(source.read())
    for letters, first, last in merged[: limits.ROWS]:
        column = column_index_from_string(letters.decode()) - 1
        top = rows.get(int(first), [])
        for number in range(int(first) + 1, min(int(last), int(first) + limits.ROWS) + 1):
            if column < len(top) and (row := rows.get(number)):
                row.extend([""] * (column + 1 - len(row)))
                row[column] = top[column]
    return Sheet(f"{file} [{values.title}]", values.title, rows)


def _cells(values: Any, formulas: Any) -> Iterator[list[str]]:
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # Some programs state a size that is too small.
    for row, typed in zip(values.iter_rows(), formulas.iter_rows(values_only=True), strict=True):
        yield [_text(cell, formula) for cell, formula in zip(row, typed, strict=True)] or [""]


def _text(cell: Any, formula: object) -> str:
    value = cell.value
    if value is None:
        # A formula that was never calculated must not pass for an empty cell, which is 0.
        return str(getattr(formula, "text", formula)) if formula and cell.data_type != "str" else ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return unescape(value) if isinstance(value, str) else str(value)


def put_text(cell: Any, text: str) -> None:
    """Store text as text, whatever it starts with, and keep it so if someone edits the cell."""
    cell.number_format = "@"
    if text:
        cell.value = re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text)
        cell.data_type = "s"


def write_workbook(
    tables: Mapping[str, Sequence[Mapping[str, str | int]]], lists: Mapping[str, Sequence[str]] | None = None
) -> bytes:
    """A sheet for each table. No text becomes a formula. A column named in `lists` offers those values."""
    book = Workbook()
    book.remove(book.worksheets[0])
    for name, rows in tables.items():
        sheet = book.create_sheet(name)
        sheet.freeze_panes = "B2"
        for index, column in enumerate(rows[0] if rows else (), 1):
            letter = get_column_letter(index)
            longest = max(len(column), *(len(str(row[column])) for row in rows))
            sheet.column_dimensions[letter].width = min(_WIDEST, longest + 3)
            sheet.cell(1, index, column).font = Font(bold=True)
            for number, row in enumerate(rows, 2):
                value = row[column]
                cell = sheet.cell(number, index)
                cell.alignment = Alignment(vertical="top", wrap_text=meaning("columns", column) != "picture")
                if isinstance(value, int):
                    cell.value = value
                else:
                    put_text(cell, value)
            if lists and column in lists:
                choices = DataValidation(type="list", formula1=f'"{",".join(lists[column])}"', allow_blank=True)
                choices.add(f"{letter}2:{letter}{limits.ROWS}")
                sheet.add_data_validation(choices)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
