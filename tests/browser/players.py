"""A player who reads only what is on the screen."""

ACTION = "[data-region=action]"


def question(page):
    """Names the decision and the seat that the screen is asking, or None."""
    return page.evaluate(f"document.querySelector('{ACTION} > div')?.dataset.key ?? null")


def wait_for_turn(page):
    """True once there is a move to make, False once the game is over."""
    page.wait_for_selector(f"{ACTION}:not([aria-busy]) > div:not(:has([aria-pressed=true])), .ending")
    return not page.locator(".ending").count()


def take_turn(page, title="Our project"):
    """Make the first move on offer. Gives the number of taps, or 0 if the game is over."""
    if not wait_for_turn(page):
        return 0
    action, taps = page.locator(ACTION), 1
    asked = question(page)
    if action.locator(".booth").count():
        action.locator(".booth summary").click()
        taps += 1
    if action.locator("[name=title]").count():
        action.locator("[name=title]").fill(title)
        taps += 1
    action.locator("button[value]").first.click()
    wait_until_answered(page, asked)
    return taps


def wait_until_answered(page, asked):
    page.wait_for_selector(
        f"{ACTION}:not(:has(> [data-key='{asked}'])), {ACTION} [aria-pressed=true], .play:not(.game)", state="attached"
    )


def connected(page):
    page.wait_for_selector(".screen[data-link=online]")
    return page
