"""Reading exported packages back, and making one of several."""

import csv
import io
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import IO, Any

from storydec.analysis.tidy.schema import FORMAT, SHEETS, Sheet
from storydec.errors import StoryDecError
from storydec.files import reading_from
from storydec.packs.cells import unguarded
from storydec.packs.limits import MEGABYTE
from storydec.reports.export.package import DESCRIPTOR, package_writer
from storydec.reports.export.staging import staged_folder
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


def merge_packages(packages: Sequence[Path], out: Path) -> int:
    """Give how many lessons the merged package holds."""
    chosen = _latest_copies(packages)
    with staged_folder(out) as folder, package_writer(folder) as add:
        for name, cells, _ in _rows(chosen):
            add(name, cells)
    return sum(map(len, chosen.values()))


def package_rows(packages: Sequence[Path]) -> dict[str, list[list[object]]]:
    """Every table's rows, typed, with each lesson once."""
    rows: dict[str, list[list[object]]] = {name: [] for name in SHEETS}
    for name, _, values in _rows(_latest_copies(packages)):
        rows[name].append(values)
    return rows


def _latest_copies(packages: Sequence[Path]) -> dict[Path, set[str]]:
    """The lessons to take from each package. The latest export of a lesson knows of every withdrawal."""
    best: dict[str, tuple[tuple[int, bool], Path]] = {}
    for package in packages:
        _check_format(package)
        for _, values in _table(package, SHEETS["lessons"]):
            lesson = dict(zip(SHEETS["lessons"].names, values, strict=True))
            rank = (lesson["records"] or 0, bool(lesson["typed_text"]))
            if lesson["lesson"] not in best or rank > best[lesson["lesson"]][0]:
                best[lesson["lesson"]] = (rank, package)
    return {package: {id for id, (_, whose) in best.items() if whose == package} for package in packages}


def _rows(chosen: dict[Path, set[str]]) -> Iterator[tuple[str, list[str], list[Any]]]:
    for package, lessons in chosen.items():
        for name, sheet in SHEETS.items():
            yield from ((name, cells, values) for cells, values in _table(package, sheet) if cells[0] in lessons)


def _check_format(package: Path) -> None:
    with _opened(package, DESCRIPTOR) as file:
        try:
            stated = json.load(file)["storydec"]["format"]
        except (ValueError, LookupError, TypeError, RecursionError):
            raise StoryDecError("export.not_package", path=str(package)) from None
    if stated != FORMAT:
        raise StoryDecError("export.newer_package", path=str(package), format=str(stated)[:40])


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
