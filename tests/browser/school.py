"""A class on the real server, with a phone for each student who needs one, and the teacher's console."""

import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import expect

from storydec.lesson import Lessons, steps
from storydec.lesson.playing import make_move
from tests.browser.players import ACTION, connected
from tests.browsing import HOST, PHONE
from tests.classroom import WORKSHOP, Classroom
from tests.scenes import student
from tests.serving import wait_until


class School(Classroom):
    """Everyone has a seat and the first game is dealt. Student n sits in seat n of the first table."""

    def __init__(self, server, browser, students=3, *, deck=None, city="", **options):
        lobby, play, debrief = WORKSHOP.steps
        workshop = replace(WORKSHOP, steps=[lobby, replace(play, deck=deck or play.deck), debrief])
        super().__init__(server.db, students, workshop=workshop, **options)
        self.lessons.now = time.time
        self.server, self.browser = server, browser
        self.join(students)
        if city:
            self.send(2, "name_city", text=city)
        self.teacher(steps.start_play)

    def device(self, path):
        page = self.browser.device(size=PHONE)
        page.add_init_script(path=Path(__file__).with_name("bad_wifi.js"))
        page.goto(f"http://{HOST}:{self.server.port}/{path}")
        return page

    def phone(self, number):
        return connected(self.device(self.lesson.path(student(number))))

    def type_code(self, code):
        """On a device that has never been here."""
        page = self.device("")
        page.get_by_label("Enter the code").fill(code.lower())
        page.get_by_role("button", name="Join").click()
        return connected(page)

    def console(self):
        return self.browser.notebook(self.server, "console", lesson=self.id, lang="en")

    def moves(self, *moves):
        for move in moves:
            self.teacher(make_move, 1, move)

    def until(self, condition):
        return wait_until(lambda: condition(self))

    def clock_runs(self, seconds):
        """The lesson's clock runs on, as if so much time had passed in the room."""
        with closing(Lessons(self.server.db)) as lessons:
            for second in range(2, seconds + 2, 2):
                lessons.now = lambda second=second: time.time() + second
                lessons.tick(self.id)


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def seat_line(console, seat, table=1):
    """Opens the table's desk, unless it is open."""
    if not console.locator(".desk").is_visible():
        press(console, f"Table {table}")
    return console.locator(".seat-line").nth(seat - 1)


def ballot(phone, slot):
    return phone.locator(f"{ACTION} [data-name=vote-{slot}]")


def vote(phone, slot):
    ballot(phone, slot).click()
    expect(ballot(phone, slot)).to_have_attribute("aria-pressed", "true")


def wifi(phone, state):
    phone.evaluate("state => { wifi.state = state; if (state === 'down') wifi.sockets.at(-1).close() }", state)
