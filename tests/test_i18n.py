import re
from pathlib import Path
from string import Formatter

import pytest

import storydec
from storydec.i18n import LANGUAGES, MESSAGES, choose_language, topic, translator

TOPICS = sorted(path.stem for path in MESSAGES.glob("*.toml"))
FORMS = {"en": {"one", "other"}, "pl": {"one", "few", "many"}}


def placeholders(wording):
    if isinstance(wording, str):
        return {name for _, name, _, _ in Formatter().parse(wording) if name}
    return set().union(*map(placeholders, wording.values()))


@pytest.mark.parametrize("name", TOPICS)
def test_every_message_is_whole_in_both_languages(name):
    for key, message in topic(name).items():
        assert set(message) == set(LANGUAGES), key
        # A message that chooses its form by `n` need not show it.
        unshown = set() if all(isinstance(wording, str) for wording in message.values()) else {"n"}
        assert placeholders(message["en"]) ^ placeholders(message["pl"]) <= unshown, key
        for language, wording in message.items():
            assert wording, key
            if not isinstance(wording, str):
                assert FORMS[language] <= set(wording) <= FORMS[language] | {"other"}, key


def test_every_message_that_the_code_names_exists():
    named = re.compile(r"""(?:\bt|StoryDecError|BadSetup)\(\s*["']([a-z_]+\.[a-z0-9_.]+)["']\s*[,)]""")
    files = [path for path in Path(storydec.__file__).parent.rglob("*") if path.suffix in (".py", ".html")]
    keys = {key for path in files for key in named.findall(path.read_text(encoding="utf-8"))}
    assert len(keys) > 20
    assert not {key for key in keys if not translator("en").has(key)}


def test_polish_has_three_plural_forms():
    counted = [translator("pl")("packs.count.cards", n=n) for n in (0, 1, 2, 5, 12, 22, 112)]
    assert counted == ["0 kart", "1 karta", "2 karty", "5 kart", "12 kart", "22 karty", "112 kart"]


def test_numbers_and_lists_follow_the_language():
    t = translator("pl")
    assert [t.number(n) for n in (1.75, 10.0, 0.0, -0.001)] == ["1,75", "10", "0", "0"]
    assert t.join("abc") == "a, b i c"


@pytest.mark.parametrize(
    ("wish", "language"), [("de-DE,pl;q=0.8,en;q=0.5", "pl"), ("Polish_Poland", "pl"), ("en_PL", "en"), (None, "en")]
)
def test_the_first_language_that_we_speak_is_chosen(wish, language):
    assert choose_language(wish) == language
