"""A slide: one chart, one finding and one question."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from markupsafe import Markup

from storydec import render
from storydec.charts.style import Json, Plot
from storydec.i18n import DEFAULT_LANGUAGE, Translator
from storydec.render.cells import in_cell


class Stage(StrEnum):
    """The six phases of a debrief, in their order."""

    FEEL = "feel"
    HAPPENED = "happened"
    LEARNED = "learned"
    WORLD = "world"
    WHAT_IF = "what_if"
    NEXT = "next"


# Each kind of slide has its phase, and the competences for democratic culture that its question exercises.
KINDS: dict[str, tuple[Stage, tuple[str, ...]]] = {
    "heard": (Stage.FEEL, ("understanding-self", "listening")),
    "fair": (Stage.FEEL, ("democracy-and-justice", "empathy")),
    "prestige": (Stage.HAPPENED, ("responsibility", "critical-thinking")),
    "timeline": (Stage.HAPPENED, ("critical-thinking", "cooperation")),
    "lone_veto": (Stage.HAPPENED, ("openness", "conflict-resolution")),
    "late_deal": (Stage.HAPPENED, ("conflict-resolution", "adaptability")),
    "talks": (Stage.HAPPENED, ("conflict-resolution", "communication")),
    "dearest_auction": (Stage.HAPPENED, ("understanding-self", "cooperation")),
    "lone_payer": (Stage.HAPPENED, ("responsibility", "civic-mindedness")),
    "neglected_area": (Stage.HAPPENED, ("empathy", "civic-mindedness")),
    "chronicles": (Stage.HAPPENED, ("communication", "understanding-language")),
    "moment": (Stage.HAPPENED, ("critical-thinking",)),
    "wishes": (Stage.LEARNED, ("critical-thinking", "cooperation")),
    "burdens": (Stage.LEARNED, ("democracy-and-justice", "responsibility")),
    "funding": (Stage.LEARNED, ("cooperation",)),
    "victory": (Stage.LEARNED, ("civic-mindedness", "responsibility")),
    "means": (Stage.WORLD, ("understanding-the-world", "democracy-and-justice")),
    "cities": (Stage.WHAT_IF, ("self-efficacy", "tolerance-of-ambiguity")),
    "parting": (Stage.WHAT_IF, ("self-efficacy", "critical-thinking")),
    "recount": (Stage.WHAT_IF, ("human-dignity", "democracy-and-justice")),
    "deals": (Stage.WHAT_IF, ("critical-thinking", "understanding-the-world")),
    "futures": (Stage.WHAT_IF, ("tolerance-of-ambiguity", "critical-thinking")),
    "rule": (Stage.NEXT, ("civic-mindedness", "self-efficacy")),
}


@dataclass(frozen=True, repr=False)
class Slide:
    """Every text is plain, and in one language."""

    key: str
    phase: str
    title: str
    finding: str
    question: str
    notes: str
    """For the teacher alone, as are `evidence` and `competences`."""
    competences: tuple[str, ...]
    plot: Plot | None = None
    body: Markup = field(default_factory=Markup)
    """What stands in the place of a plot."""
    evidence: Sequence[str] = ()
    weight: float = 0
    """A turning point's rank."""
    called_for: bool = False
    """Whether this lesson was about it, so that a short path should not leave it out."""
    source: tuple[str, int] | None = None
    """The game, and the place in its log, that the slide is about."""
    language: str = DEFAULT_LANGUAGE
    played_by: str = ""
    """Its label, if people did not play."""

    def _repr_html_(self) -> str:
        return in_cell(render.html("cells/slide.html", self.language, slide=self, bots=self.played_by), self.language)

    def _repr_mimebundle_(self, **_: object) -> Json:
        """A cell shows HTML or a chart, never both, so a chart takes the slide's words as its heading."""
        bundle: Json = {}
        if self.plot:
            words = (" · ".join(filter(None, [self.title, self.played_by])), self.finding, self.question)
            bundle = self.plot.titled(*words, language=self.language)._repr_mimebundle_()
        return {**bundle, "text/html": self._repr_html_(), "text/plain": repr(self)}

    def __repr__(self) -> str:
        return f"<Slide {self.key}: {self.title}>"


def slide(
    kind: str,
    t: Translator,
    finding: str,
    shown: Plot | Markup,
    *,
    where: str = "",
    title: str = "",
    question: str = "",
    evidence: Sequence[str] = (),
    weight: float = 0,
    source: tuple[str, int] | None = None,
) -> Slide:
    """The title, the question and the notes are those of its kind, unless given."""
    stage, competences = KINDS[kind]
    return Slide(
        str(kind),
        t(f"slides.phase.{stage}"),
        " · ".join(filter(None, [title or t(f"slides.{kind}.title"), where])),
        finding,
        question or t(f"slides.{kind}.question"),
        t(f"slides.{kind}.notes"),
        tuple(t(f"workshop.competence.{competence}") for competence in competences),
        shown if isinstance(shown, Plot) else None,
        shown if isinstance(shown, Markup) else Markup(),
        evidence=evidence,
        weight=weight,
        source=source,
        language=t.language,
    )
