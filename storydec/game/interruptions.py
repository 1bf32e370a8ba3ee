"""The four moves that a classroom adds: away, back, last round and skip."""

from storydec.game.auction import drop_out
from storydec.game.events import Breakdown, CameBack, LastRoundCalled, Log, ProposalLapsed, WentAway
from storydec.game.moves import IllegalMove, Reason
from storydec.game.negotiation import break_off, decide_if_answered
from storydec.game.state import Auction, Negotiation, Phase, State


def go_away(state: State, number: int, log: Log) -> State:
    """A seat that is away owes no move, is not asked and cannot be put down to pay."""
    if state.present == (number,):
        raise IllegalMove(Reason.LAST_SEAT)
    log.append(WentAway(state.round, number))
    state = state.with_absence(number, True)
    step = state.step
    if isinstance(step, Auction) and number in step.contenders:
        return drop_out(state, step, number, log)
    if isinstance(step, Negotiation):
        return _leave_negotiation(state, step, number, log)
    return state


def come_back(state: State, number: int, log: Log) -> State:
    """The seat owes the vote, income or answer that is still open to all. An auction goes on without it."""
    if not state.seat(number).away:
        raise IllegalMove(Reason.SEAT_PRESENT)
    log.append(CameBack(state.round, number))
    state, step = state.with_absence(number, False), state.step
    if isinstance(step, Negotiation) and step.proposal and step.phase is not Phase.FUNDING:
        return state.with_step(step._replace(proposal=step.proposal.put_to(number)))
    return state


def call_last_round(state: State, log: Log) -> State:
    log.append(LastRoundCalled(state.round))
    return state._replace(last_round_called=True)


def skip_event(state: State, log: Log) -> State:
    step = state.step
    if not isinstance(step, Negotiation) or step.phase is not Phase.EVENT:
        raise IllegalMove(Reason.NOT_NOW)
    return break_off(state, _lapse(state, step, log), Breakdown.SKIPPED, log)


def _leave_negotiation(state: State, negotiation: Negotiation, seat: int, log: Log) -> State:
    proposal = negotiation.proposal
    if seat == negotiation.buyer:
        return break_off(state, _lapse(state, negotiation, log), Breakdown.ABANDONED, log)
    if proposal is None:
        return state
    if seat == proposal.proposer or seat in proposal.terms.pay:
        return state.asking(_lapse(state, negotiation, log))
    return decide_if_answered(state, negotiation, proposal.without(seat), log)


def _lapse(state: State, negotiation: Negotiation, log: Log) -> Negotiation:
    """Take any open proposal off the table. That is no failure."""
    if negotiation.proposal:
        log.append(ProposalLapsed(state.round, negotiation.card, negotiation.proposal))
    return negotiation._replace(proposal=None)
