"""How the suite is run: which tests `--quick` leaves out, and how two workers share the rest."""

import pytest

SLOW_FIXTURES = {"chromium", "postgres"}
SLOW_PATHS = ("notebooks", "tests/browser", "tests/client", "tests/hosting", "tests/test_install.py")
TOUR = "tests/browser/test_every_screen.py"


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="no browser, no PostgreSQL, and nothing marked slow")


def is_slow(item):
    fixtures = {*getattr(item, "fixturenames", ())}
    if hasattr(item, "callspec"):
        fixtures.add(item.callspec.params.get("any_db"))
    return item.nodeid.startswith(SLOW_PATHS) or bool(fixtures & SLOW_FIXTURES or item.get_closest_marker("slow"))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """A file's tests share servers and kernels, so they stay on one worker. The tour's parts go to any."""
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=list(filter(is_slow, items)))
        items[:] = [item for item in items if not is_slow(item)]
    for item in items:
        if (file := item.nodeid.partition("::")[0]) != TOUR:
            item.add_marker(pytest.mark.xdist_group(file))
