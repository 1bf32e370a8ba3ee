"""One procedure for funding, free-choice cards and events: propose, everyone asked answers, then it is decided."""

from storydec.game.deals import buy, settle_crisis
from storydec.game.events import Answered, Breakdown, Log, NegotiationOpened, NoDeal, ProposalDecided, Proposed
from storydec.game.moves import Abandon, Accept, IllegalMove, Propose, Reason, Reject
from storydec.game.state import Negotiation, Phase, Proposal, State
from storydec.game.terms import check_terms
from storydec.game.tuples import besides


def open_negotiation(state: State, negotiation: Negotiation, log: Log) -> State:
    log.append(NegotiationOpened(state.round, negotiation))
    return state.asking(negotiation)


def propose(state: State, negotiation: Negotiation, move: Propose, log: Log) -> State:
    """Funding is put to the other seats that pay; anything else to all other seats."""
    _check_floor(negotiation, move.seat)
    terms = check_terms(state, negotiation, move)
    concerned = terms.pay if negotiation.phase is Phase.FUNDING else state.present
    proposal = Proposal(move.seat, terms, besides(tuple(concerned), move.seat), {}, {})
    log.append(Proposed(state.round, negotiation.card, proposal))
    return decide_if_answered(state.asking(negotiation), negotiation, proposal, log)


def answer(state: State, negotiation: Negotiation, move: Accept | Reject, log: Log) -> State:
    proposal = negotiation.proposal
    if proposal is None:
        raise IllegalMove(Reason.NOT_NOW)
    if move.seat not in proposal.asked:
        raise IllegalMove(Reason.NOT_ASKED)
    if move.seat in proposal.answers:
        raise IllegalMove(Reason.ALREADY_ANSWERED)
    accepted, reason = (False, move.reason) if isinstance(move, Reject) else (True, "")
    log.append(Answered(state.round, move.seat, negotiation.card, accepted, reason))
    return decide_if_answered(state, negotiation, proposal.answered(move.seat, accepted, reason), log)


def abandon(state: State, negotiation: Negotiation, move: Abandon, log: Log) -> State:
    if negotiation.buyer is None:
        raise IllegalMove(Reason.NOT_NOW)
    _check_floor(negotiation, move.seat)
    return break_off(state, negotiation, Breakdown.ABANDONED, log)


def break_off(state: State, negotiation: Negotiation, why: Breakdown, log: Log) -> State:
    """With no deal the card stays, and nobody pays."""
    log.append(NoDeal(state.round, negotiation, why))
    return state.with_step(None)


def decide_if_answered(state: State, negotiation: Negotiation, proposal: Proposal, log: Log) -> State:
    """A proposal is decided only once all have answered, so that the record shows who stood where."""
    if proposal.unanswered:
        return state.with_step(negotiation._replace(proposal=proposal))
    approval = "unanimous" if negotiation.phase is Phase.FUNDING else state.rules.approval
    passed = carries(proposal, approval)
    log.append(ProposalDecided(state.round, negotiation.card, proposal, passed))
    if not passed:
        negotiation = negotiation._replace(proposal=None, failed=(*negotiation.failed, proposal))
        if len(negotiation.failed) >= state.rules.max_proposals:
            return break_off(state, negotiation, Breakdown.REJECTED, log)
        return state.asking(negotiation)
    if negotiation.buyer is None:
        return settle_crisis(state, negotiation, proposal.terms, log)
    return buy(state, negotiation.buyer, negotiation.slot, negotiation.card, negotiation.bid, proposal.terms, log)


def carries(proposal: Proposal, approval: str) -> bool:
    """Whether an answered proposal passes."""
    if approval == "unanimous":
        return all(proposal.answers.values())
    against, voters = proposal.against, len(proposal.asked) + 1
    if any(seat in proposal.terms.pay for seat in against):
        return False
    return voters - len(against) > voters / 2


def _check_floor(negotiation: Negotiation, seat: int) -> None:
    if negotiation.proposal:
        raise IllegalMove(Reason.PROPOSAL_OPEN)
    if negotiation.buyer not in (None, seat):
        raise IllegalMove(Reason.NOT_YOUR_TURN)
