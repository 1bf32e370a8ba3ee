"""Consoles that close when their test ends."""

import pytest

from storydec.host.address import Address
from storydec.ui import Console
from tests.consoles import ROOTS, Teacher


@pytest.fixture(autouse=True)
def any_pace(monkeypatch):
    """On a busy machine a test may outlast a server's word on who is online."""
    monkeypatch.setattr("storydec.lesson.lessons.ONLINE_FOR", 3600)


@pytest.fixture
def console(lessons):
    pages = []

    def console(*lesson, db=None, **query):
        pages.append(Console(*lesson, db=db or lessons.database.name, **query))
        return pages[-1]

    yield console
    for page in pages:
        page.close()


@pytest.fixture
def two_networks(monkeypatch):
    """Addresses to show. Nothing connects to them."""
    monkeypatch.setattr(Address, "of_server", lambda: Address("0.0.0.0", 8866))
    monkeypatch.setattr(Address, "for_phones", lambda _: ROOTS)


@pytest.fixture
def teacher(tmp_path, console):
    return lambda **options: Teacher(tmp_path / "class.sqlite3", console, **options)
