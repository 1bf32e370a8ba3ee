"""The workshops and packs that a teacher can choose from: the built-in ones, and their own on the shelf."""

from pathlib import PurePath

from storydec.errors import StoryDecError
from storydec.game import Pack
from storydec.i18n import Translator
from storydec.lesson import Lessons, Workshop
from storydec.lesson.workshop import FORMAT
from storydec.lesson.workshop_file import built_in_source, built_in_workshops, load_workshop, read_workshop
from storydec.lesson.yaml_file import as_text
from storydec.packs import built_in_packs, load_pack, pack_from_data

OWN = "own:"
"""Begins the key of a teacher's own workshop, which may have a built-in one's name."""


class Library:
    def __init__(self, lessons: Lessons) -> None:
        self._shelf = lessons.shelf

    def workshops(self, t: Translator) -> list[tuple[str, str]]:
        """Labels and keys."""
        built_in = [(name, load_workshop(name)) for name in built_in_workshops()]
        return [
            *[(t("console.setup.named", title=t.pick(w.title), minutes=w.minutes), name) for name, w in built_in],
            *[(t("console.setup.own_named", name=name), OWN + name) for name in self._shelf.names("workshop")],
        ]

    def workshop(self, key: str) -> Workshop:
        if not key.startswith(OWN):
            return load_workshop(key)
        return read_workshop(self.source(key), f"{key.removeprefix(OWN)}.yaml", find_pack=self._own_pack)

    def source(self, key: str) -> str:
        if not key.startswith(OWN):
            return built_in_source(key)
        kept = self._shelf.get("workshop", key.removeprefix(OWN))
        if kept is None:
            raise StoryDecError("console.setup.gone")
        return str(kept["source"])

    def keep(self, file: str, content: bytes) -> str:
        """Check an uploaded workshop and shelve it as it was written, in place of one of its name. Gives its key."""
        read_workshop(content, file, find_pack=self._own_pack)
        name = PurePath(file.removesuffix(".txt")).stem[:80] or "workshop"  # Notepad adds its own ending.
        self._shelf.put("workshop", name, {"format": FORMAT, "source": as_text(content)})
        return OWN + name

    def remove(self, key: str) -> None:
        self._shelf.remove("workshop", key.removeprefix(OWN))

    def packs(self, t: Translator) -> list[tuple[str, str]]:
        names = dict.fromkeys([*built_in_packs(), *self._shelf.names("pack")])
        return [(t(f"table.packs.{name}") if t.has(f"table.packs.{name}") else name, name) for name in names]

    def pack(self, name: str) -> Pack:
        """A name is never taken for a path: the pack may just have been deleted in another tab."""
        own = self._own_pack(name)
        if own is None and name not in built_in_packs():
            raise StoryDecError("studio.no_such_pack", name=name)
        return own or load_pack(name)

    def _own_pack(self, name: str) -> Pack | None:
        data = self._shelf.get("pack", name)
        return pack_from_data(data) if data else None
