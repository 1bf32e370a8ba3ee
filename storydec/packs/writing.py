"""A pack as plain data, as a folder of CSV files and as a workbook. Each reads back as the same pack."""

import csv
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from storydec.files import writing_to
from storydec.game import Board, Card, Character, Pack
from storydec.i18n import LANGUAGES
from storydec.packs.cells import guarded
from storydec.packs.columns import Table

FORMAT = "storydec-pack/1"

Record = dict[str, str | int]


def pack_tables(pack: Pack) -> dict[str, list[Record]]:
    """The three tables, each row keyed by column name."""
    return {table.value: _records(getattr(pack, table), table) for table in Table}


def pack_to_data(pack: Pack) -> dict[str, Any]:
    """The whole pack as data for JSON."""
    return {"format": FORMAT, "name": pack.name, **pack_tables(pack)}


def pack_workbook(pack: Pack) -> bytes:
    """The pack as the contents of an `.xlsx` file."""
    from storydec.packs.workbooks import write_workbook  # openpyxl is slow to import.

    return write_workbook(pack_tables(pack))


def write_pack(pack: Pack, path: str | os.PathLike[str]) -> None:
    """Write a folder of three UTF-8 CSV files, or a workbook if `path` ends in `.xlsx`."""
    path = Path(path)
    with writing_to(path):
        if path.suffix.lower() == ".xlsx":
            path.write_bytes(pack_workbook(pack))
            return
        path.mkdir(parents=True, exist_ok=True)
        for name, records in pack_tables(pack).items():
            with (path / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
                writer = csv.writer(file, lineterminator="\n")
                writer.writerows(records[:1])
                writer.writerows([guarded(v) if isinstance(v, str) else v for v in row.values()] for row in records)


def _records(parts: Sequence[Card | Character | Board], table: Table) -> list[Record]:
    roles = (table.heading, "text")
    languages = sorted(
        {*LANGUAGES, *(language for part in parts for role in roles for language in getattr(part, role))}
    )
    return [
        {
            **dict(zip(table.columns, _values(part), strict=True)),
            **{f"{role}_{code}": getattr(part, role).get(code, "") for role in roles for code in languages},
            "picture": part.picture,
        }
        for part in parts
    ]


def _values(part: Card | Character | Board) -> tuple[str | int, ...]:
    if isinstance(part, Card):
        area = part.area.value if part.area else ""
        return (part.id, part.kind.value, area, *part.cost, *part.effects, part.lowest, part.highest)
    if isinstance(part, Character):
        return (part.id, *part.tokens)
    return (part.id, part.spaces, *part.start)
