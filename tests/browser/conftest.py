import pytest

from tests.browsing import Browser, serious_findings
from tests.serving import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by all the browser tests, so make a lesson of your own in it."""
    with Server(tmp_path_factory.mktemp("Szkoła nr 1")) as server:
        yield server


@pytest.fixture
def own_server(tmp_path):
    """A server to kill."""
    with Server(tmp_path / "own server") as server:
        yield server


# Playwright keeps an event loop running in this thread, which would break `asyncio.run` in other folders' tests.
@pytest.fixture(scope="module")
def chromium():
    with Browser.for_tests() as browser:
        yield browser


@pytest.fixture
def browser(chromium):
    """Fails the test if a script throws, or a page asks for anything outside the server."""
    chromium.faults.clear()
    yield chromium
    faults = list(chromium.faults)
    chromium.close_pages()
    assert faults == []


@pytest.fixture
def visit(browser, request):
    """`visit(path, teacher=False, language="en", size=PHONE, server=own_server)` opens a page on a new device."""

    def visit(path="", *, server=None, **options):
        return browser.visit(server or request.getfixturevalue("server"), path, **options)

    return visit


@pytest.fixture
def notebook(browser, request):
    """`notebook("debrief", lesson=id, lang="pl")` opens a notebook as the teacher, and waits for its widgets."""

    def notebook(name, *, server=None, **query):
        return browser.notebook(server or request.getfixturevalue("server"), name, **query)

    return notebook


@pytest.fixture
def axe():
    def axe(page):
        assert serious_findings(page) == []

    return axe
