"""A teacher at the console's widgets, with no browser."""

import re

from ipywidgets import HTML, Accordion, Button

from storydec.ui.controls import descendants
from tests.classroom import Classroom
from tests.scenes import student

ROOTS = ["http://192.0.2.7:8866/", "http://198.51.100.3:8866/"]


def in_view(widget):
    if getattr(widget.layout, "display", None) != "none" and getattr(widget, "selected_index", 0) is not None:
        yield widget
        for child in getattr(widget, "children", ()):
            yield from in_view(child)


def html(widget):
    return " ".join(part.value for part in in_view(widget) if isinstance(part, HTML))


def words(widget):
    return " ".join(re.sub(r"<[^>]+>", " ", html(widget)).split())


def buttons(widget):
    return {part.description: part for part in in_view(widget) if isinstance(part, Button)}


def unfold(widget):
    for part in list(descendants(widget)):
        if isinstance(part, Accordion):
            part.selected_index = 0


def press(widget, label):
    buttons(widget)[label].click()


class Teacher:
    """A class of two tables of three at play, everyone connected, and the console open on it."""

    def __init__(self, db, console, students=6, start=True, **options):
        self.room = Classroom(db, students, table_size=3, **options)
        self.room.start() if start else self.room.join(students)
        self.page = console(self.room.id, db=db)
        self.running, self.run, self.widget = self.page.running, self.page.running.run, self.page.widget
        self.connect()

    def connect(self, but=()):
        online = [student(n) for n in self.room.lesson.students if n not in but]
        self.page.lessons.report_online("server", {self.room.id: online})
        self.page.update()

    def tile(self, number):
        self.page.update()
        return self.running.panes["tables"].tiles[number].widget

    def desk(self, number):
        self.page.act(lambda: self.run.open_table(number))
        return self.running.pane

    def tab(self, name):
        self.running.tabs.value = name
        return self.running.pane

    def name(self, table, seat):
        return self.run.standings[table].sitters[seat - 1].name
