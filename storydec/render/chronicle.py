"""The chronicle of a city: one game, told as the town's newspaper would tell it. It names roles, never students."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from storydec.analysis.episodes import Episode, change, episodes
from storydec.game import AREAS, Board, Game, Kind, Prestige, Proposal, Terms, Tokens, View, events
from storydec.lesson import Lesson, Play
from storydec.lesson.activities.chronicle import own_words
from storydec.render.sentences import reason_text
from storydec.render.templating import macro, quarters
from storydec.render.voice import Voice, paragraph

LONGEST_CARD_TEXT = 300


class Chapter(NamedTuple):
    round: int
    paragraphs: tuple[str, ...]
    steps: Prestige


class Project(NamedTuple):
    """Something that the players thought of themselves, and gave a title."""

    title: str
    question: str
    built: bool


class Chronicle(NamedTuple):
    """All of it is plain text, still to be escaped."""

    city: str
    headline: str
    """The table's own, or until it has one the chronicler's."""
    lead: str
    opening: str
    chapters: tuple[Chapter, ...]
    closing: str
    projects: tuple[Project, ...]
    board: Board
    prestige: Prestige
    ending: str = ""
    """The table's own."""
    table: int = 0
    rehearsal: bool = False


def chronicle(lesson: Lesson, play: Play, language: str) -> Chronicle:
    told = chronicle_of_game(play.game, language, offset=play.table + play.number)
    words, table = own_words(lesson, play), lesson.table(play.table)
    return told._replace(
        city=table.city or told.city,
        headline=words.headline or told.headline,
        ending=words.ending,
        table=play.table if lesson.is_class else 0,
        rehearsal=lesson.rehearsal,
    )


def chronicle_of_game(game: Game, language: str, offset: int = 0) -> Chronicle:
    return _Chronicler(game.view(), language, offset).chronicle()


def chronicle_html(told: Chronicle, language: str, *, short: bool = False) -> Markup:
    """The whole article, or its `short` front page. It needs the stylesheet `chronicle`."""
    return macro("chronicle/article.html", "article", language)(told, short)


class _Chronicler:
    def __init__(self, view: View, language: str, offset: int) -> None:
        self.view, self.episodes = view, episodes(view.events)
        self.voice = Voice("chronicle", [seat.character for seat in view.seats], language, offset)
        self.say = self.voice.say
        self.gains = change(view.board.start, view.prestige)

    def chronicle(self) -> Chronicle:
        view = self.view
        return Chronicle(
            self.voice.t.pick(view.board.name) or view.board.id,
            self.headline(),
            paragraph(self.lead()),
            paragraph(self.opening()),
            tuple(filter(lambda chapter: chapter.paragraphs, map(self.chapter, range(1, view.round + 1)))),
            paragraph(self.closing()),
            self.projects(),
            view.board,
            view.prestige,
        )

    def headline(self) -> str:
        view, areas, best, worst = self.view, self.voice.areas, max(self.gains), min(self.gains)
        if view.outcome and not view.outcome.winners:
            return self.say("headline.ruin", areas=areas(view.prestige, min(view.prestige)))
        if max(view.prestige) >= view.board.goal:
            return self.say("headline.top", areas=areas(view.prestige, max(view.prestige)))
        if best <= 0:
            return self.say("headline.still" if view.outcome else "headline.waiting")
        if self.gains.count(best) > 2:
            return self.say("headline.even")
        if worst < 0 and self.gains.count(worst) <= 2:
            return self.say("headline.mixed", up=areas(self.gains, best), down=areas(self.gains, worst))
        return self.say("headline.up", up=areas(self.gains, best))

    def lead(self) -> Iterator[str]:
        built = [episode for episode in self.episodes if episode.built]
        shelved = {e.card.id for e in self.episodes if e.breakdown and not e.is_crisis} - {e.card.id for e in built}
        crises = sum(episode.is_crisis for episode in self.episodes)
        deeds = [
            self.say(f"lead.{kind}", n=n)
            for kind, n in (("built", len(built)), ("shelved", len(shelved)), ("crises", crises))
            if n
        ]
        yield self.say("lead.council", deeds=self.voice.t.join(deeds)) if deeds else self.say("lead.nothing")
        if (best := max(self.gains)) > 0:
            yield self.say("lead.gain", areas=self.voice.areas(self.gains, best), n=self.gains.count(best), steps=best)
        if (low := min(self.view.prestige)) < max(self.view.prestige):
            lowest = self.voice.areas(self.view.prestige, low)
            yield self.say("lead.lowest", areas=lowest, n=self.view.prestige.count(low), space=low)

    def opening(self) -> Iterator[str]:
        start, areas = self.view.board.start, self.voice.areas
        yield self.say("council", *[seat.number for seat in self.view.seats])
        if min(start) < max(start):
            yield self.say("start", best=areas(start, max(start)), worst=areas(start, min(start)))

    def chapter(self, round: int) -> Chapter:
        told = [episode for episode in self.episodes if episode.round == round]
        log = [event for event in self.view.events if event.round == round]
        paragraphs: list[str] = []
        for routine, run in groupby(told, _is_routine):
            if routine:
                paragraphs.append(paragraph(self.purchases(list(run))))
            else:
                paragraphs += [paragraph(self.episode(episode)) for episode in run]
        paragraphs.append(paragraph(self.asides(log)))
        steps = tuple(sum(e.moved[area] + e.damage[area] for e in told) for area in range(len(AREAS)))
        return Chapter(round, tuple(filter(None, paragraphs)), steps)

    def purchases(self, run: Sequence[Episode]) -> Iterator[str]:
        """Cards that their buyers paid for alone. Those that nobody else wanted share a sentence."""
        quiet = [episode for episode in run if not episode.contenders]
        for episode in run:
            if episode.contenders:
                yield from self.auction(episode)
                yield self.trade_off(episode)
        if len(quiet) == 1:
            yield self.say("bought", *_buyer(quiet[0]), card=quiet[0].card)
            yield self.trade_off(quiet[0])
        elif quiet:
            cards = self.voice.t.join(self.say("by", *_buyer(e), card=e.card) for e in quiet)
            yield self.say("bought_several", cards=cards)

    def trade_off(self, episode: Episode) -> str:
        moved = episode.moved
        if not (min(moved) < 0 < max(moved) and self.voice.is_fresh("trade_off")):
            return ""
        return self.say("trade_off", steps=self.voice.steps(moved))

    def auction(self, episode: Episode) -> Iterator[str]:
        yield self.say("rivals", *sorted(episode.contenders), card=episode.card)
        if episode.buyer and episode.bid:
            yield self.say("outbids", episode.buyer, tokens=episode.bid)
        elif episode.buyer:
            yield self.say("walkover", episode.buyer)

    def episode(self, episode: Episode) -> Iterator[str]:
        if episode.is_crisis:
            yield from self.crisis(episode)
            return
        back = any(e.card == episode.card and e.round < episode.round for e in self.episodes)
        if back:
            yield self.say("returns", card=episode.card)
        if episode.contenders:
            yield from self.auction(episode) if not back or not episode.buyer else ()
        if episode.negotiated:
            yield self.floor(episode, named=back or bool(episode.contenders), back=back)
            yield from self.talks(episode)
        if episode.deal and episode.buyer:
            yield from self.shares(episode.deal, episode.buyer)
            if any(episode.moved):
                yield self.say("effect", steps=self.voice.steps(episode.moved))
        elif episode.breakdown:
            yield self.say("gives_up" if episode.breakdown is events.Breakdown.ABANDONED else "shelved")
        else:
            yield self.say("open")

    def floor(self, episode: Episode, *, named: bool, back: bool) -> str:
        """The buyer turns to the council."""
        first = episode.proposals[0].terms.title if episode.proposals else ""
        kind = "funding" if episode.card.kind is Kind.INVESTMENT else "idea" if first else "untitled"
        if back and kind != "idea":
            kind = "again"
        elif named:
            kind += "_then"
        return self.say(kind, *_buyer(episode), card=episode.card, title=self.voice.quoted(first))

    def talks(self, episode: Episode) -> Iterator[str]:
        before: Proposal | None = None
        for proposal in episode.proposals:
            title = proposal.terms.title
            if before and title and title != before.terms.title:
                yield self.say("new_idea", proposal.proposer, title=self.voice.quoted(title))
            if proposal is not episode.passed:
                yield from self.refusal(proposal, before)
            elif proposal.against:
                yield self.say("outvoted", *proposal.against)
            elif before:
                yield self.say("same_terms" if proposal.terms == before.terms else "new_terms")
            elif episode.card.kind is Kind.FREE_CHOICE:
                yield self.say("agreed")
            before = proposal

    def refusal(self, proposal: Proposal, before: Proposal | None) -> Iterator[str]:
        against = proposal.against
        if not against:
            yield self.say("no_majority")
        elif before:
            yield self.say("refused_same" if against == before.against else "refused_again", *against)
        else:
            yield self.say("lone_veto" if len(against) == 1 < len(proposal.asked) else "refused", *against)
            if len(against) == 1 and (reason := proposal.reasons.get(against[0])):
                yield self.say("reason", reason=self.voice.quoted(reason_text(reason, self.voice.t.language)))

    def shares(self, terms: Terms, buyer: int) -> Iterator[str]:
        payers = sorted(terms.pay)
        if not payers:
            yield self.say("for_nothing")
        elif payers == [buyer]:
            yield self.say("pays_alone", buyer)
        elif len(payers) == len(self.view.seats):
            yield self.say("all_pay")
        else:
            yield self.say("pay", *payers)
        if len(terms.credit) > 1 and self.voice.is_fresh("credit_shared"):
            yield self.say("credit_shared", *terms.credit)
        elif len(terms.credit) == 1 and set(payers) - set(terms.credit):
            yield self.say("credit_kept", *terms.credit)

    def crisis(self, episode: Episode) -> Iterator[str]:
        yield self.say("crisis", card=episode.card)
        if len(story := self.voice.t.pick(episode.card.text)) <= LONGEST_CARD_TEXT:
            yield story
        if any(episode.damage):
            yield self.say("damage", steps=self.voice.steps(episode.damage))
        if episode.proposals:
            first = episode.proposals[0]
            key = "answer" if first.terms.title else "answer_untitled"
            yield self.say(key, first.proposer, title=self.voice.quoted(first.terms.title))
        yield from self.talks(episode)
        if episode.deal:
            yield from self.relief(episode, episode.deal)
        elif episode.negotiated:
            yield self.say("helpless" if episode.breakdown else "open")

    def relief(self, episode: Episode, terms: Terms) -> Iterator[str]:
        total = self.voice.count(Tokens.sum(terms.pay.values()).total)
        if not terms.pay:
            yield self.say("relief.none")
        elif len(terms.pay) == len(self.view.seats):
            yield self.say("relief.all", total=total)
        else:
            yield self.say("relief.alone" if len(terms.pay) == 1 else "relief.some", *terms.pay, total=total)
        if any(episode.moved):
            whole = sum(episode.moved) + sum(episode.damage) >= 0
            yield self.say("repaired" if whole else "partly_repaired", steps=self.voice.steps(episode.moved))

    def asides(self, log: Sequence[events.Event]) -> Iterator[str]:
        for event in log:
            if isinstance(event, events.VotesRevealed) and not any(event.votes.values()):
                yield self.say("all_pass")
            elif isinstance(event, events.MarketDiscarded):
                yield self.say("discarded")

    def closing(self) -> Iterator[str]:
        view, outcome = self.view, self.view.outcome
        if outcome is None:
            yield self.say("unfinished", round=view.round)
            return
        top = self.voice.areas(view.prestige, *range(view.board.goal, view.board.spaces + 1))
        yield self.say(f"ended.{outcome.ended_by}", areas=top)
        if not outcome.winners:
            yield self.say("nobody_wins", areas=self.voice.areas(view.prestige, min(view.prestige)))
            return
        score = view.seats[outcome.winners[0] - 1].score
        level = sum(seat.score == score for seat in view.seats) > len(outcome.winners)
        yield self.say("wins_tie" if level else "wins", *outcome.winners, score=quarters(score))

    def projects(self) -> tuple[Project, ...]:
        found: dict[tuple[str, str], Project] = {}
        for episode in self.episodes:
            for proposal in episode.proposals:
                if title := proposal.terms.title:
                    project = Project(title, self.voice.name(episode.card), proposal is episode.passed)
                    found[episode.card.id, title.casefold()] = project
        return tuple(sorted(found.values(), key=lambda project: not project.built))


def _is_routine(episode: Episode) -> bool:
    return episode.built and not episode.negotiated


def _buyer(episode: Episode) -> list[int]:
    return [episode.buyer] if episode.buyer else []
