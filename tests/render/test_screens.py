"""What each device is shown, read as a browser would read it."""

import json
import re
from dataclasses import replace
from html.parser import HTMLParser
from itertools import groupby

import pytest

from storydec.game import Accept, Pass, Phase, Propose, Reject, Tokens, Vote, read_move
from storydec.lesson import (
    GUEST,
    PROJECTOR,
    Holder,
    Mode,
    Role,
    StepKind,
    alias,
    dealing,
    new_game,
    new_lesson,
    one_screen,
    seating,
    steps,
    talking,
    ticking,
)
from storydec.lesson.workshop import PICTURES
from storydec.lesson.workshop_file import load_workshop
from storydec.packs import load_pack
from storydec.render import screens
from tests.scenes import DEBRIEF, LOBBY, PRACTICE, TABLE, TALK, a_class, moments, move, student, words_of

RUDE = "<script>alert('\"&')</script>"
DECK = ("youth-voice", "university", "night-bus", "flood")


class Screen(HTMLParser):
    """The text of a whole page, and the moves that its buttons and starting offers would send."""

    def __init__(self, lesson, holder, language="en", **where):
        super().__init__()
        self.text, self.tags, self.moves, self.offers, self.context, self.terms = "", [], [], [], {}, {}
        self.region = ""
        self.html = screens.page(lesson, holder, language, **where)
        self.feed(self.html)

    def handle_data(self, data):
        self.text += data

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        given = dict(attributes)
        self.region = given.get("data-region", self.region)
        if self.region != "action":
            return
        if "data-move" in given:
            self.context = json.loads(given["data-move"])
        elif "data-fill" in given:
            self.offers.append(json.loads(given["data-fill"]))
        elif tag == "select":
            self.select = given["name"]
        elif tag == "option" and "selected" in given and float(given["value"]):
            self.terms[self.select] = float(given["value"])
        elif tag == "button" and self.context and (sent := json.loads(given["value"]))["do"] != "propose":
            self.moves.append(sent)

    def offered(self, seat):
        proposals = [{"do": "propose", **nested(offer)} for offer in self.offers]
        return [read_move({"seat": self.context.get("seat", seat), **sent}) for sent in self.moves + proposals]


def nested(fields):
    message = {}
    for name, value in fields.items():
        *path, last = name.split(".")
        holder = message
        for key in path:
            holder = holder.setdefault(key, {})
        holder[last] = value
    return message


@pytest.mark.parametrize(("players", "language"), [(3, "pl"), (6, "en"), (5, "pl")])
def test_through_a_whole_game_each_screen_offers_exactly_the_legal_moves(lessons, players, language):
    phases = set()
    for lesson in moments(lessons, a_class(lessons, players, table_size=players, deck=DECK, seed=players)):
        play = lesson.table(1).play
        phases.add(play.game.state.phase)
        for seat in {*play.game.waiting_for[:1], 2}:
            screen = Screen(lesson, student(seat), language)
            offered = screen.offered(seat)
            for one in offered:
                play.game.after(one)
            assert all(one in offered for one in play.game.legal_moves(seat))
            assert screen.context == ({"decision": play.decision} if offered else {})
            assert screen.terms == (screen.offers[0] if screen.offers else {})
        shared = Screen(lesson, TABLE, language)
        assert bool([play.game.after(one) for one in shared.offered(*play.game.waiting_for[:1] or [0])]) == play.live
    assert phases >= {Phase.VOTE, Phase.AUCTION, Phase.INCOME, Phase.OVER}


@pytest.mark.parametrize("language", ["en", "pl"])
def test_a_buyer_who_cannot_pay_alone_is_offered_ways_to_share_the_cost(lessons, language):
    lesson = move(lessons, a_class(lessons, 3, deck=DECK), Vote(1, 2), Pass(2), Pass(3))
    game = lesson.table(1).play.game
    assert game.state.phase is Phase.FUNDING
    screen = Screen(lesson, student(1), language)
    assert len(screen.offers) > 1
    assert all(game.after(one).state.decision > game.state.decision for one in screen.offered(1))
    assert 'name="title"' not in screen.html


def test_a_crisis_on_a_shared_screen_asks_who_proposes(lessons):
    lesson = a_class(lessons, 3, deck=("night-bus", "graffiti-wall", "flood"))
    lesson = move(lessons, lesson, Vote(1, 2), Pass(2), Pass(3))
    screen = Screen(lesson, TABLE)
    assert "Crisis!" in screen.text
    assert '<select name="seat"' in screen.html
    assert all(lesson.table(1).play.game.after(offer) for seat in (1, 2, 3) for offer in screen.offered(seat))


@pytest.mark.parametrize("mode", list(Mode))
def test_no_screen_but_the_voters_own_depends_on_a_hidden_vote_or_the_deck(lessons, mode):
    lesson = a_class(lessons, 3, table_size=3, mode=mode)
    play = lesson.table(1).play

    def after(vote, backwards):
        game = play.game.after(vote)
        game.state = game.state._replace(deck=game.state.deck[:: -1 if backwards else 1])
        return lesson.with_play(play._replace(game=game))

    worlds = [after(Vote(1, 1), False), after(Vote(1, 2), True), after(Pass(1), False)]
    for holder in (student(2), TABLE, PROJECTOR):
        assert len({screens.page(world, holder, "en") for world in worlds}) == 1
    assert len({screens.page(world, student(1), "en") for world in worlds}) == (1 if mode is Mode.PARTIES else 3)


def test_no_step_shows_another_holders_link_or_the_teachers_notes(lessons):
    lesson = a_class(lessons, 6, step=LOBBY)
    lessons.change(lesson.id, seating.seat_code, 1, 1)
    for step in range(DEBRIEF + 1):
        lessons.change(lesson.id, steps.go_to_step, step)
        lesson = lessons.get(lesson.id)
        for holder in (student(1), TABLE, PROJECTOR, Holder(Role.OBSERVER, 1)):
            regions = screens.regions(lesson, holder, "en")
            shown = "".join(regions.values())
            # A device that reconnects is sent these alone, so no place in the frame may keep what it had.
            assert set(re.findall(r'data-region="(.+?)"', regions["frame"])) == set(regions) - {"frame"}
            secrets = [link for whose, link in lesson.links.items() if whose != holder]
            secrets += [lesson.code(student(1)), "For the teacher alone"]
            assert [secret for secret in secrets if secret in shown] == []


def test_whatever_people_type_stays_text(lessons):
    standard = load_pack("standard")
    pack = replace(
        standard,
        cards=tuple(replace(card, title={"en": RUDE}, text={"en": RUDE}) for card in standard.cards),
        characters=tuple(replace(one, name={"en": RUDE}, text={"en": RUDE}) for one in standard.characters),
    )
    lesson = a_class(lessons, 3, deck=DECK, pack=pack)
    lessons.change(lesson.id, talking.name_city, 1, f"city {RUDE}")
    lessons.change(lesson.id, talking.send_message, f"message {RUDE}")
    lessons.change(lesson.id, talking.allow_chat)
    lessons.change(lesson.id, talking.say, 1, 2, f"chat {RUDE}")
    offer = Propose(1, {1: Tokens(2, 2)}, effects={"freedom": 1}, title=f"title {RUDE}")
    seen = ""
    for one in (
        Vote(1, 1),
        Pass(2),
        Pass(3),
        offer,
        Reject(2, f"reason {RUDE}"),
        Accept(3),
        offer,
        Accept(2),
        Accept(3),
    ):
        lesson = move(lessons, lesson, one)
        for holder in (student(1), student(2), TABLE, PROJECTOR):
            screen = Screen(lesson, holder, "pl")
            assert screen.html.count("<script") == 1
            seen += screen.text
    assert [kind for kind in ("city", "message", "chat", "title", "reason") if f"{kind} {RUDE}" not in seen] == []


def test_a_hidden_title_leaves_every_screen(lessons):
    offer = Propose(1, {1: Tokens(2, 2)}, effects={"freedom": 1}, title="Rude words")
    lesson = move(lessons, a_class(lessons, 3, deck=DECK), Vote(1, 1), Pass(2), Pass(3), offer, Accept(2), Accept(3))
    assert "Rude words" in Screen(lesson, student(2)).text
    lessons.change(lesson.id, talking.hide_text, lesson.texts[-1].stamp.seq)
    assert "Rude words" not in Screen(lessons.get(lesson.id), student(2)).text


def test_a_vote_changes_little_of_the_others_screens(lessons):
    lesson = a_class(lessons, 5)
    before, after = (screens.regions(one, student(2), "pl") for one in (lesson, move(lessons, lesson, Pass(1))))
    assert [name for name in after if after[name] != before[name]] == ["player-1"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (steps.pause, "Paused"),
        (dealing.stop, "stopped the game"),
        (lambda draft: seating.mark_absent(draft, 1, 1), "marked absent"),
        (lambda draft: seating.hand_to_bot(draft, 1, 1), "A bot is playing for you"),
    ],
)
def test_a_seat_that_cannot_move_is_told_why_and_offered_nothing(lessons, change, words):
    lesson = a_class(lessons, 3)
    lessons.change(lesson.id, change)
    screen = Screen(lessons.get(lesson.id), student(1))
    assert words in screen.text
    assert screen.moves == []


def test_hints_come_with_the_practice_game_and_not_again(lessons):
    lesson = a_class(lessons, 3, step=PRACTICE)
    assert "Votes are secret" in Screen(lesson, student(1)).text
    lessons.change(lesson.id, steps.next_step)
    assert "Votes are secret" not in Screen(lessons.get(lesson.id), student(1)).text


def test_the_first_real_game_explains_each_kind_of_decision_once(lessons):
    lesson = a_class(lessons, 3, step=PRACTICE, deck=("night-bus", "youth-voice", "graffiti-wall", "flood"))
    lessons.change(lesson.id, steps.next_step)
    hints = [screens.regions(one, student(1), "en").get("hint") for one in moments(lessons, lessons.get(lesson.id))]
    shown = [words_of(hint) for hint, _ in groupby(hints) if hint]
    for rule in ("Only the winner pays", "Talk first", "Euro or Time"):
        assert sum(rule in hint for hint in shown) == 1, rule


def test_a_vote_warns_that_the_end_is_near(lessons):
    for lesson in moments(lessons, a_class(lessons, 5, table_size=5)):
        view = lesson.table(1).play.game.view()
        near = view.phase is Phase.VOTE and max(view.prestige) in (8, 9) and not view.is_last_round
        assert ("The game ends as soon as" in screens.regions(lesson, student(1), "en")["hint"]) == near
        if near:
            return
    pytest.fail("The town never came near the top")


def latest(lesson):
    (pile,) = re.findall(r'<li class="[^"]*latest.*?</li>', screens.regions(lesson, student(3), "en")["reveal"], re.S)
    return pile


def test_a_purchase_is_announced_while_the_next_card_is_in_play(lessons):
    lesson = a_class(lessons, 3, deck=("night-bus", "youth-voice", "graffiti-wall"))
    lesson = move(lessons, lesson, Vote(1, 1), Vote(2, 2), Pass(3))
    view = lesson.table(1).play.game.view()
    assert view.phase is Phase.FREE_CHOICE
    assert words_of(latest(lesson)).startswith(f"Night bus ✓ {view.seats[0].character.name['en']} + 1")


def test_after_a_no_the_buyer_is_offered_a_concession_and_the_last_veto_has_a_face(lessons):
    offer = Propose(1, {1: Tokens(2, 2)}, effects={"freedom": 1})
    refusal = (offer, Reject(2, "want_credit"), Accept(3))
    lesson = move(lessons, a_class(lessons, 3, deck=DECK), Vote(1, 1), Pass(2), Pass(3), *refusal)
    screen = Screen(lesson, student(1))
    assert "Someone said no" in screen.text
    assert screen.terms == {"pay.1.euro": 2, "pay.1.time": 2, "effects.freedom": 1, "credit.1": 0.75, "credit.2": 0.25}
    lesson = move(lessons, lesson, *refusal)
    against = latest(lesson).partition('class="against"')[2]
    assert f'aria-label="{lesson.table(1).play.game.setup.characters[1].name["en"]}"' in against
    assert "I want a share of the credit" in against


def test_an_answer_to_a_crisis_says_what_is_at_stake_and_when_it_can_change_nothing(lessons):
    lesson = a_class(lessons, 3, deck=("night-bus", "graffiti-wall", "flood"))
    lesson = move(lessons, lesson, Vote(1, 2), Pass(2), Pass(3), Propose(1))
    assert "the loss stays" in Screen(lesson, student(3)).text
    assert "already sunk" not in Screen(lesson, student(3)).text
    assert "already sunk" in Screen(move(lessons, lesson, Reject(2)), student(3)).text


def test_only_reasons_that_could_be_true_are_offered(lessons):
    offer = Propose(1, {1: Tokens(2, 2), 2: Tokens(1, 0)}, effects={"freedom": 1})
    lesson = move(lessons, a_class(lessons, 3, deck=DECK), Vote(1, 1), Pass(2), Pass(3), offer)
    payer, other = ({sent.get("reason") for sent in Screen(lesson, student(n)).moves} for n in (2, 3))
    assert payer - other == {"too_costly"}
    assert "in_return" not in payer


def test_a_guided_practice_round_tells_each_student_their_seat(lessons):
    lesson = new_lesson(lessons, load_workshop("first-council"), 3, links=True)
    practice = next(n for n, step in enumerate(lesson.workshop.steps) if step.kind is StepKind.PRACTICE)
    lessons.change(lesson.id, steps.go_to_step, practice)
    lesson = lessons.get(lesson.id)
    assert f"You have seat 2. {lesson.step.show[0]['en']}" in Screen(lesson, student(2)).text


def test_the_practice_game_has_no_winner(lessons):
    *_, lesson = moments(lessons, a_class(lessons, 3, step=PRACTICE))
    text = Screen(lesson, student(1)).text
    assert "That was practice" in text
    assert 'class="symbol trophy' not in Screen(lesson, student(1)).html + Screen(lesson, PROJECTOR).html


def test_a_steps_lines_come_before_the_review_and_the_chronicle(lessons):
    *_, lesson = moments(lessons, a_class(lessons, 3))
    lessons.change(lesson.id, steps.next_step)
    text = Screen(lessons.get(lesson.id), student(1)).text
    assert text.index("First council") < text.index("Your review is ready") < text.index("Town chronicle")


def test_a_paused_timer_stands_still(lessons):
    lesson = a_class(lessons, 3)
    lessons.change(lesson.id, ticking.set_timer, 90)
    assert 'data-seconds="90" data-running' in Screen(lessons.get(lesson.id), student(1)).html
    lessons.change(lesson.id, steps.pause)
    assert 'data-seconds="90">' in Screen(lessons.get(lesson.id), student(1)).html


def test_the_device_is_passed_only_where_there_is_someone_to_hide_a_vote_from(lessons):
    assert "Pass the device" in Screen(new_game(lessons, ["", "", "selfish"]), TABLE).text
    assert "Pass the device" not in Screen(new_game(lessons, ["selfish", "", "selfish"]), TABLE).text
    assert "at once" in Screen(a_class(lessons, 3, mode=Mode.PARTIES), TABLE).text


def test_the_projector_holds_a_table_s_link_only_while_the_class_plays_on_it(lessons):
    lesson = a_class(lessons, 6, table_size=3)
    link = lesson.path(TABLE)
    assert link not in Screen(lesson, PROJECTOR).html
    lessons.change(lesson.id, one_screen.gather, 1)
    lesson = lessons.get(lesson.id)
    assert f'<iframe src="/{link}?lang=en"' in Screen(lesson, PROJECTOR).html
    assert "join a party" in Screen(lesson, student(4)).text
    assert Screen(lesson, student(1)).moves == []
    assert all(words in Screen(lesson, TABLE).text for words in ("Count off from 1 to 3", "Party 3"))
    lessons.change(lesson.id, steps.next_step)
    assert link not in Screen(lessons.get(lesson.id), PROJECTOR).html


@pytest.mark.parametrize(
    ("mode", "groups"),
    [(Mode.SHARED, "Table 1: 4 people Table 2: 3 people"), (Mode.PARTIES, "Party 2: 2 people Party 3: 1 person")],
)
def test_a_class_without_a_device_each_is_told_how_to_sit_and_who_is_who(lessons, mode, groups):
    lesson = new_lesson(lessons, load_workshop("first-council"), 7, table_size=4 + (mode is Mode.PARTIES), mode=mode)
    assert groups in words_of(Screen(lesson, PROJECTOR).html)
    lessons.change(lesson.id, steps.start_play)
    lesson = lessons.get(lesson.id)
    second = lesson.table(1).play.game.setup.characters[1]
    told = f"{second.name['en']} Party 2" if mode is Mode.PARTIES else f"2. {second.name['en']},"
    assert told in words_of(Screen(lesson, TABLE).html)


def test_a_latecomer_is_told_the_table_and_with_whom_they_share(lessons):
    lesson = a_class(lessons, 3)
    lessons.change(lesson.id, seating.admit, GUEST)
    lessons.change(lesson.id, seating.arrive, 4)
    lesson = lessons.get(lesson.id)
    first, late = alias(lesson.id, 1, "en"), alias(lesson.id, 4, "en")

    def told(lesson, number):
        return words_of(screens.regions(lesson, student(number), "en")["notice"])

    assert told(lesson, 4) == f"{late}, sit at table 1. You share your seat with {first}."
    assert (told(lesson, 1), told(lesson, 2)) == (f"You share your seat with {late}.", "")
    assert told(lesson._replace(clock=lesson.clock + 100), 4) == ""


def test_a_last_round_called_during_income_is_shown_as_the_next(lessons):
    lesson = move(lessons, a_class(lessons, 3, deck=DECK), Pass(1), Pass(2), Pass(3))
    lessons.change(lesson.id, steps.call_last_round)
    for holder in (student(1), PROJECTOR):
        assert "One more round" in Screen(lessons.get(lesson.id), holder).text


def test_a_changed_rule_is_announced_and_one_that_stays_is_not(lessons):
    lesson = a_class(lessons, 3)
    for announced in ("New rule: Nobody wins if an area ends on 1 or 2.", ""):
        lessons.change(lesson.id, steps.play_again, {"collapse_space": 2})
        for holder in (student(1), PROJECTOR):
            assert words_of(screens.regions(lessons.get(lesson.id), holder, "en")["notice"]) == announced


def test_unnamed_towns_differ_on_the_projector(lessons):
    assert "Town 2" in Screen(a_class(lessons, 6, table_size=3), PROJECTOR).text


def test_every_address_lies_under_the_base(lessons):
    where = {"base": "/school/", "address": "http://10.0.0.5:8866/school/"}
    lesson = a_class(lessons, 3, step=LOBBY)
    lobby = Screen(lesson, PROJECTOR, **where)
    assert "10.0.0.5:8866/school" in lobby.text
    assert lesson.join_code in lobby.text
    lessons.change(lesson.id, steps.go_to_step, DEBRIEF)
    pages = Screen(lessons.get(lesson.id), PROJECTOR, **where).html + screens.join_page("pl", "/school/", RUDE, RUDE)
    links = re.findall(r'(?:src|href|action)="([^"]*)"', pages)
    assert f"/school/{lesson.path(PROJECTOR)}/debrief?lang=en" in links
    assert [link for link in links if not link.startswith(("/school/", "?", "data:"))] == []
    assert RUDE not in pages


def test_each_picture_that_a_step_may_ask_for_is_its_own(lessons):
    shown = [screens.regions(a_class(lessons, step=TALK, picture=name), PROJECTOR, "pl") for name in PICTURES]
    assert len({str(regions["picture"]).partition(">")[2] for regions in shown}) == len(PICTURES)
