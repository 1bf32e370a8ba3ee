"""Tells a game in words that do not repeat: a message may have numbered wordings, which take turns."""

from collections import Counter
from collections.abc import Iterable, Sequence

from storydec.game import AREAS, Card, Character, Prestige, Tokens
from storydec.i18n import translator
from storydec.render.sentences import steps_text, tokens_text


class Voice:
    """Everything that it says is plain text. Voices with another `offset` begin on other wordings."""

    def __init__(self, topic: str, cast: Sequence[Character], language: str, offset: int = 0) -> None:
        self.topic, self.cast, self.t, self.offset = topic, cast, translator(language), offset
        self.said: Counter[str] = Counter()

    def say(self, key: str, /, *seats: int, **details: object) -> str:
        """`seats` are named in `who` and counted in `n`. Cards and tokens among the details are put into words."""
        full = f"{self.topic}.{key}"
        if wordings := self.t.variants(full):
            full = wordings[(self.said[key] + self.offset) % len(wordings)]
        self.said[key] += 1
        worded = {name: self._worded(detail) for name, detail in details.items()}
        return self.t(full, **{"who": self.roles(seats), "n": len(seats), **worded})

    def is_fresh(self, key: str) -> bool:
        """Whether the message has a wording that has not been used yet."""
        return self.said[key] < max(1, len(self.t.variants(f"{self.topic}.{key}")))

    def roles(self, seats: Iterable[int]) -> str:
        return self.t.roles(self.cast, seats)

    def areas(self, values: Prestige, *wanted: int) -> str:
        """The areas whose value is one of those wanted."""
        return self.t.join(self.t(f"game.area.{a}") for a, n in zip(AREAS, values, strict=True) if n in wanted)

    def steps(self, steps: Prestige) -> str:
        return steps_text(steps, self.t.language)

    def count(self, tokens: int) -> str:
        return self.t("chronicle.tokens", n=tokens)

    def quoted(self, text: str) -> str:
        return self.t("sentences.quoted", text=text)

    def _worded(self, detail: object) -> object:
        if isinstance(detail, Card):
            return self.quoted(self.t.title(detail))
        return tokens_text(detail, self.t.language) if isinstance(detail, Tokens) else detail


def paragraph(sentences: Iterable[str]) -> str:
    return " ".join(filter(None, sentences))
