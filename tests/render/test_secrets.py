"""What a screen must never hold: a hidden vote, another's link, or typed text as markup."""

import re
from dataclasses import replace

import pytest

from storydec.game import Accept, Pass, Propose, Reject, Tokens, Vote
from storydec.lesson import (
    GUEST,
    PROJECTOR,
    Draft,
    Holder,
    Mode,
    Role,
    hiding,
    joining,
    one_screen,
    seating,
    steps,
    talking,
)
from storydec.lesson.playing import make_move
from storydec.packs import load_pack
from storydec.render import screens
from tests.render.screen import DECK, RUDE, Screen
from tests.scenes import DEBRIEF, LOBBY, TABLE, a_class, move, student


@pytest.mark.parametrize("mode", list(Mode))
def test_no_screen_but_the_voters_own_depends_on_a_hidden_vote_or_the_deck(lessons, mode):
    lesson = a_class(lessons, 3, table_size=3)
    lessons.change(lesson.id, seating.set_mode, 1, mode)
    lessons.change(lesson.id, joining.admit, GUEST)
    lessons.change(lesson.id, joining.arrive, 4)
    lesson = lessons.get(lesson.id)

    def after(vote, backwards):
        draft = Draft(lesson, 0, bool)
        make_move(draft, 1, vote, who=student(1))
        game = draft.lesson.table(1).play.game
        game.state = game.state._replace(deck=game.state.deck[:: -1 if backwards else 1])
        return draft.lesson

    worlds = [after(Vote(1, 1), False), after(Vote(1, 2), True), after(Pass(1), False)]
    for holder in (student(2), student(4), TABLE, PROJECTOR):
        assert len({screens.page(world, holder, "en") for world in worlds}) == 1
    assert len({screens.page(world, student(1), "en") for world in worlds}) == (1 if mode is Mode.PARTIES else 3)


def test_no_step_shows_another_holders_link_or_the_teachers_notes(lessons):
    lesson = a_class(lessons, 6, step=LOBBY)
    lessons.change(lesson.id, joining.seat_code, 1, 1)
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
    lessons.change(lesson.id, hiding.hide_text, lesson.texts[-1].stamp.seq)
    assert "Rude words" not in Screen(lessons.get(lesson.id), student(2)).text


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
