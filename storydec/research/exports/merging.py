"""Reading exported packages back, and making one of several."""

import csv
import io
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import IO, Any

from storydec.errors import StoryDecError
from storydec.files import MEGABYTE, reading_from
from storydec.packs.cells import unguarded
from storydec.research.exports.package import DESCRIPTOR, package_writer
from storydec.research.exports.staging import staged_folder
from storydec.research.tidy.cautions import cautions
from storydec.research.tidy.schema import FORMAT, SHEETS, Row, Sheet
from storydec.zips import BadZip, ZipTooLarge, unzip

MOST_BYTES = 200 * MEGABYTE
"""Of one table in a zip file: the moves of some 15,000 games."""

_READINGS: dict[str, Callable[[str], Any]] = {
    "string": unguarded,
    "integer": int,
    "number": float,
    "boolean": lambda cell: bool(["false", "true"].index(cell.lower())),
    "datetime": datetime.fromisoformat,
}


def merge_packages(packages: Sequence[Path], out: Path) -> tuple[int, list[StoryDecError]]:
    """Give how many lessons the merged package holds, and the cautions about pooling them."""
    chosen, lessons, off_condition = _latest_copies(packages), [], 0
    with staged_folder(out) as folder, package_writer(folder) as add:
        for name, cells, values in _rows(chosen):
            add(name, cells)
            if name == "lessons":
                lessons.append(_named(name, values))
            elif name == "tables":
                off_condition += bool(_named(name, values)["off_condition"])
    return len(lessons), cautions(lessons, off_condition)


def package_rows(packages: Sequence[Path]) -> dict[str, list[list[object]]]:
    """Every table's rows, typed, with each lesson once."""
    rows: dict[str, list[list[object]]] = {name: [] for name in SHEETS}
    for name, _, values in _rows(_latest_copies(packages)):
        rows[name].append(values)
    return rows


def _latest_copies(packages: Sequence[Path]) -> dict[Path, set[str]]:
    """The lessons to take from each package. A lesson's latest export must know of every withdrawal in the others."""
    copies: dict[str, list[tuple[Row, Path]]] = {}
    chosen: dict[Path, set[str]] = {}
    for package in packages:
        _described_tables(package)
        chosen[package] = set()
        for _, values in _table(package, SHEETS["lessons"]):
            lesson = _named("lessons", values)
            copies.setdefault(lesson["lesson"], []).append((lesson, package))
    for id, found in copies.items():
        latest, source = max(found, key=lambda copy: (copy[0]["records"] or 0, bool(copy[0]["typed_text"])))
        for other, package in found:
            if not _withdrawals(other) <= _withdrawals(latest):
                raise StoryDecError("export.withdrawals_differ", path=str(package), id=id)
        chosen[source].add(id)
    return chosen


def _withdrawals(lesson: Row) -> set[str]:
    return set((lesson["withdrawals"] or "").split())


def _named(table: str, values: Sequence[object]) -> Row:
    return dict(zip(SHEETS[table].names, values, strict=True))


def _rows(chosen: dict[Path, set[str]]) -> Iterator[tuple[str, list[str], list[Any]]]:
    for package, lessons in chosen.items():
        for name in _described_tables(package):
            yield from ((name, cells, row) for cells, row in _table(package, SHEETS[name]) if cells[0] in lessons)


def _described_tables(package: Path) -> list[str]:
    """A package from an earlier version lacks the tables added since. Another format is refused."""
    with _opened(package, DESCRIPTOR) as file:
        try:
            descriptor = json.load(file)
            stated = descriptor["storydec"]["format"]
            if stated != FORMAT:
                raise StoryDecError("export.newer_package", path=str(package), format=str(stated)[:40])
            described = {resource["name"] for resource in descriptor["resources"]}
        except (ValueError, LookupError, TypeError, RecursionError):
            raise StoryDecError("export.not_package", path=str(package)) from None
    return [name for name in SHEETS if name in described]


def _table(package: Path, sheet: Sheet) -> Iterator[tuple[list[str], list[Any]]]:
    """Each row as written, and as values. A column that an earlier version lacked is missing."""
    name = f"{sheet.name}.csv"
    readings = [_READINGS[column.type] for column in sheet.columns]
    with _opened(package, name) as file:
        reader = csv.DictReader(file, strict=True)
        try:
            if not set(sheet.key) <= set(reader.fieldnames or ()):
                raise ValueError
            for row in reader:
                if None in row or None in row.values():
                    raise ValueError
                cells = [row.get(column, "") for column in sheet.names]
                yield cells, [read(cell) if cell else None for read, cell in zip(readings, cells, strict=True)]
        except (ValueError, csv.Error):
            raise StoryDecError("export.edited", path=str(package), file=name, line=reader.line_num or 1) from None


@contextmanager
def _opened(package: Path, name: str) -> Iterator[IO[str]]:
    folder = package.parent if package.name == DESCRIPTOR else package
    with reading_from(folder / name if folder.is_dir() else package):
        raw = (folder / name).open("rb") if folder.is_dir() else io.BytesIO(_unzipped(package, name))
        with io.TextIOWrapper(raw, encoding="utf-8-sig", newline="") as file:
            yield file


def _unzipped(package: Path, name: str) -> bytes:
    """At any depth, since zipping a folder by hand puts the folder itself inside."""
    try:
        with package.open("rb") as file:
            found = list(unzip(file, MOST_BYTES, lambda inner: inner.rpartition("/")[2] == name).values())
    except ZipTooLarge:
        raise StoryDecError("export.package_too_large", path=str(package), most=MOST_BYTES // MEGABYTE) from None
    except BadZip:
        found = []
    if len(found) != 1:
        raise StoryDecError("export.several_packages" if found else "export.not_package", path=str(package))
    return found[0]
