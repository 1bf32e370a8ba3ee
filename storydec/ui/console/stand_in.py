"""The teacher moves for a seat. Only a seat that has yet to answer is offered, so no vote is ever shown."""

from functools import partial

from ipywidgets import HTML, Button

from storydec.game import Bid, Income, Pass, PlayerMove, Propose, Tokens, View, Vote, legal_moves, write_move
from storydec.game.offers import starting_offers
from storydec.i18n import Translator
from storydec.lesson import playing
from storydec.render.sentences import steps_text, tokens_text
from storydec.ui.console.parts import draw
from storydec.ui.console.run import Run
from storydec.ui.controls import column, row, set_visible, show_in, styled

MOST_AMOUNTS = 4


def choices(view: View, t: Translator) -> list[tuple[str, PlayerMove]]:
    """The seat's moves in words. Of the many bids and incomes, only the likeliest."""
    moves = legal_moves(view)
    amounts = [move for move in moves if isinstance(move, Bid | Income)]
    return [(_label(move, view, t), move) for move in moves if move not in amounts[MOST_AMOUNTS:]]


def _label(move: PlayerMove, view: View, t: Translator) -> str:
    if isinstance(move, Vote) and (card := view.market[move.slot - 1]):
        return f"{move.slot}. {t.title(card)}"
    if isinstance(move, Pass):
        return t("play.pass")
    if isinstance(move, Bid | Income):
        amount = Tokens(move.euro, move.time)
        return f"+{tokens_text(amount, t.language)}" if amount.total else t(f"play.nothing.{write_move(move)['do']}")
    if isinstance(move, Propose):
        kind = next(kind for kind, offer in starting_offers(view).items() if offer == move)
        return t(f"play.offer.{kind}")
    return t(f"play.{write_move(move)['do']}")


class StandIn:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.seat = self._decision = 0
        self.words, self._buttons = HTML(), row()
        self.widget = styled(column(self.words, self._buttons), "stand-in", "notice", "small")
        self.close()

    @property
    def buttons(self) -> tuple[Button, ...]:
        return tuple(self._buttons.children)

    def open(self, seat: int) -> None:
        """Each button is made for one move in one decision, so that a late click cannot answer the next."""
        self.close()
        run, page, t = self.run, self.run.page, self.run.t
        play = playing.play_at(run.lesson, run.table)
        if seat not in play.game.waiting_for:
            return
        view, self.seat, self._decision = play.game.view(seat), seat, play.decision
        about = [t(f"play.phase.{view.phase}")]
        if talks := view.auction or view.negotiation:
            about.append(t.pick(talks.card.title))
        if view.negotiation and (proposal := view.negotiation.proposal):
            pays = tokens_text(proposal.terms.pay.get(seat, Tokens()), t.language)
            about += [steps_text(proposal.terms.effects, t.language), f"{t('play.pays')}: {pays}"]
        name = run.standings[run.table].sitters[seat - 1].name
        draw(self.words, page, "tables.stand_in", name, view.me.tokens, " · ".join(filter(None, about)))

        def make(move: PlayerMove) -> None:
            run.change(playing.make_move, play.table, move, decision=play.decision)

        self._buttons.children = [
            *[page.button(label, partial(make, move)) for label, move in choices(view, t)],
            page.button(t("console.cancel"), self.close, "quiet"),
        ]
        set_visible(self.widget, True)

    def refresh(self) -> None:
        play = self.run.lesson.table(self.run.table).play
        if not (play and play.live and play.decision == self._decision and self.seat in play.game.waiting_for):
            self.close()

    def close(self) -> None:
        self.seat = 0
        set_visible(self.widget, False)
        show_in(self._buttons)
