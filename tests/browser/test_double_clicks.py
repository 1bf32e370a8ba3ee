"""Real double clicks and held keys on the console. The page's clock is stopped, so a busy machine changes nothing."""

from playwright.sync_api import expect

from storydec.game import Pass, Vote
from storydec.lesson import talking
from tests.browser.players import middle_of, stop_the_clock
from tests.browser.school import School, seat_line


class Hand:
    def __init__(self, console):
        self.page = console
        stop_the_clock(console)

    def button(self, name):
        return self.page.get_by_role("button", name=name).first

    def then(self, milliseconds):
        """So long after the kernel has answered every press."""
        expect(self.page.locator("button[aria-disabled]")).to_have_count(0)
        self.page.clock.run_for(milliseconds)

    def clicks(self, control, times=1):
        """Each click after the first finds its result on the screen, 150 ms later."""
        spot = middle_of(control)
        for _ in range(times):
            self.page.mouse.click(*spot)
            self.then(150)
        self.then(500)

    def holds_enter(self):
        for _ in range(3):
            self.page.keyboard.down("Enter")
            self.then(600)
        self.page.keyboard.up("Enter")


def hidden(room):
    return [typed.text for typed in room.lesson.texts if typed.hidden]


def test_each_press_counts_once_and_for_what_was_on_the_screen(server, browser):
    room = School(server, browser)
    room.moves(Pass(2), Vote(1, 1), Vote(1, 2))
    room.teacher(talking.allow_chat)
    for words in ("one", "two"):
        room.send(1, "chat", text=words)
    console = browser.teachers_device(server)
    console.clock.install()
    browser.go_to_notebook(console, server, "console", lesson=room.id, lang="en")
    hand = Hand(console)

    hand.clicks(hand.button("Hide"), 2)
    assert hidden(room) == ["two"]

    console.mouse.move(*middle_of(hand.button("Hide")))
    room.send(1, "chat", text="three")
    expect(console.locator(".text-line").first).to_contain_text("three")
    console.mouse.down()
    console.mouse.up()
    expect(console.locator(".banner")).to_contain_text("The screen changed just as you pressed “Hide”")
    assert hidden(room) == ["two"]
    hand.then(600)

    hand.clicks(hand.button("Pause all"), 2)
    assert room.lesson.paused
    seq = room.lesson.seq
    hand.holds_enter()
    assert not room.lesson.paused and room.lesson.seq == seq + 1

    hand.clicks(hand.button("Last round"), 2)
    hand.clicks(hand.button("Cancel"), 2)
    assert room.lesson.seq == seq + 1

    hand.clicks(hand.button("Table 1"), 2)
    hand.clicks(hand.button("Undo"), 2)
    assert room.game.moves == (Pass(2), Vote(1, 1))
    hand.clicks(hand.button("Undo"))
    assert room.game.moves == (Pass(2),)
    hand.clicks(seat_line(console, 3).get_by_role("button", name="Hand to a bot"), 2)
    assert room.lesson.table(1).place(3).bot

    hand.clicks(console.get_by_role("button", name="Class", exact=True))
    field = console.locator(".entry-row input")
    for table, words in enumerate(("Two minutes left", "Speak up")):
        console.locator(".entry-row select").select_option(index=table)
        field.press_sequentially(words)
        hand.holds_enter()
        expect(field).to_have_value("")
    assert room.lesson.messages == {0: "Two minutes left", 1: "Speak up"}

    hand.clicks(hand.button("Stop now"), 2)
    assert room.play.stopped
