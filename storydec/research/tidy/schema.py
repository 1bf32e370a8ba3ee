"""The data set's tables and columns, read from `schema.toml`."""

import tomllib
from pathlib import Path
from typing import Any, NamedTuple

Row = dict[str, Any]
"""Values by column name. A column that is left out is missing."""
Batch = dict[str, list[Row]]
"""Some rows, by table name."""


class Column(NamedTuple):
    name: str
    type: str
    """As Table Schema names it."""
    about: str


class Sheet(NamedTuple):
    name: str
    about: str
    key: tuple[str, ...]
    columns: tuple[Column, ...]

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def references(self) -> list["Sheet"]:
        """The other tables whose whole key this one carries."""
        own = set(self.names)
        return [SHEETS[name] for name in _REFERRED if name != self.name and own.issuperset(SHEETS[name].key)]


_REFERRED = ("lessons", "tables", "participants", "auctions", "negotiations", "proposals")
_SOURCE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _sheet(name: str, table: dict[str, Any]) -> Sheet:
    columns = {common: _SOURCE["common"][common] for common in table["common"]} | table["columns"]
    return Sheet(name, table["about"], tuple(table["key"]), tuple(Column(key, *said) for key, said in columns.items()))


FORMAT: str = _SOURCE["format"]
SHEETS = {name: _sheet(name, table) for name, table in _SOURCE["tables"].items()}
