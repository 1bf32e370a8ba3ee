"""The pack being worked on. Every sound change goes straight to the shelf, so a reload loses nothing."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from itertools import count

from storydec.errors import StoryDecError
from storydec.game import Card, Pack
from storydec.lesson import Lessons
from storydec.lesson.draft import typed
from storydec.packs import built_in_packs, load_pack, pack_from_data, pack_to_data
from storydec.packs.columns import Table
from storydec.packs.writing import Record, pack_tables

KIND = "pack"
LONGEST_NAME = 60
MOST_PACKS = 200
MOST_UNDONE = 50


class Workbench:
    """A built-in pack never changes: the first change to one is made to a copy, called `copy_name`."""

    def __init__(self, lessons: Lessons, name: str, copy_name: str) -> None:
        self._shelf, self._copy_name = lessons.shelf, copy_name
        self.pack = self.read(name)
        self._earlier: list[tuple[Hashable, Pack]] = []

    @property
    def is_built_in(self) -> bool:
        return self.pack.name in built_in_packs()

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def names(self) -> list[str]:
        """The teacher's own packs, the latest first, then the built-in ones."""
        return [*self._shelf.names(KIND), *built_in_packs()]

    def read(self, name: str) -> Pack:
        if name in built_in_packs():
            return load_pack(name)
        data = self._shelf.get(KIND, name)
        if data is None:
            raise StoryDecError("studio.no_such_pack", name=name)
        return pack_from_data(data)

    def free_name(self, wish: str) -> str:
        """`wish`, numbered if it is taken: nothing on the shelf is overwritten."""
        taken, stem = {name.casefold() for name in self.names()}, wish[: LONGEST_NAME - 4].strip()
        names = (f"{stem} {n}" if n > 1 else wish for n in count(1))
        return next(name for name in names if name.casefold() not in taken)

    def shelve(self, pack: Pack, wish: str) -> Pack:
        """Put a new pack on the shelf."""
        if not (wish := typed(wish, LONGEST_NAME)):
            raise StoryDecError("studio.name_needed")
        if len(self._shelf.names(KIND)) >= MOST_PACKS:
            raise StoryDecError("studio.shelf_full", most=MOST_PACKS)
        return self._put(replace(pack, name=self.free_name(wish)))

    def rename(self, wish: str) -> str:
        old = self.read(self.pack.name)
        if wish.strip() != old.name:
            self.pack = self.shelve(old, wish)
            self._shelf.remove(KIND, old.name)
        return self.pack.name

    def delete(self) -> None:
        self._shelf.remove(KIND, self.pack.name)

    def put_row(self, table: Table, id: str, cells: Record) -> None:
        """Change some cells of a row, or add the row. A run of changes to one cell is undone as one."""

        def edit(rows: list[Record]) -> list[Record]:
            if all(row["id"] != id for row in rows):
                return [*rows, {**cells, "id": id}]
            return [{**row, **cells} if row["id"] == id else row for row in rows]

        self._change(table, edit, run=(table, id, *cells))

    def remove_row(self, table: Table, id: str) -> None:
        if len(getattr(self.pack, table)) == 1:
            raise StoryDecError("studio.last_one")
        self._change(table, lambda rows: [row for row in rows if row["id"] != id])

    def add_cards(self, cards: Iterable[Card]) -> int:
        """Add those that the pack lacks, and say how many they were."""
        have = {card.id.casefold() for card in self.read(self.pack.name).cards}
        new = tuple(card for card in cards if card.id.casefold() not in have)
        if new:
            self._change(Table.CARDS, lambda rows: rows + pack_tables(replace(self.pack, cards=new))[Table.CARDS])
        return len(new)

    def undo(self) -> None:
        self.pack = self._put(replace(self._earlier[-1][1], name=self.pack.name))
        self._earlier.pop()

    def _change(self, table: Table, edit: Callable[[list[Record]], list[Record]], run: Hashable = None) -> None:
        before = self.read(self.pack.name)  # It may have been changed in another window.
        data = pack_to_data(before)
        after = pack_from_data({**data, table: edit(data[table])}, any_table=True)
        if after == before:
            self.pack = before
            return
        self.pack = self.shelve(after, self._copy_name) if self.is_built_in else self._put(after)
        if run is None or not self._earlier or self._earlier[-1][0] != run:
            self._earlier = [*self._earlier[1 - MOST_UNDONE :], (run, before)]

    def _put(self, pack: Pack) -> Pack:
        self._shelf.put(KIND, pack.name, pack_to_data(pack))
        return pack
