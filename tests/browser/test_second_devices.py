"""Private tabs, pages left behind in an app, and the Back button."""

from playwright.sync_api import expect

from storydec.game import Vote
from tests.browser.players import ACTION, connected
from tests.browser.school import School, ballot, press, vote


def hide(page, hidden):
    page.evaluate(
        """hidden => {
            Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def test_a_private_tab_only_watches_and_back_leads_to_its_page_again(server, browser):
    school = School(server, browser)
    vote(school.phone(1), 2)

    tab = school.type_code(school.lesson.join_code)

    expect(tab.locator(ACTION)).to_contain_text("You are watching table 1")
    expect(tab.locator("[aria-pressed]")).to_have_count(0)
    tab.locator(".market .card").first.click()
    tab.go_back()
    tab.get_by_role("link", name=f"Back to your seat: {school.lesson.alias(4)}").click()
    press(connected(tab), "I have played on another device")
    tab.get_by_role("button", name=school.lesson.alias(1)).first.click()
    expect(tab.get_by_text("Raise your hand")).to_be_visible()
    assert school.game.moves == (Vote(1, 2),)


def test_a_page_out_of_sight_hangs_up_and_its_table_is_told_who_is_offline(server, browser):
    school = School(server, browser)
    first, second = school.phone(1), school.phone(2)
    school.send(3, "pass")
    vote(first, 1)
    second.clock.install()

    hide(second, True)
    second.clock.run_for(5001)

    role = school.game.setup.characters[1].name["en"]
    expect(first.locator("[data-region=turn]")).to_contain_text(f"No connection: {role}.")
    hide(second, False)
    expect(first.locator("[data-region=player-2]")).to_contain_text(school.lesson.alias(2))
    expect(ballot(connected(second), 1)).to_be_enabled()
