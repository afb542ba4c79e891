"""The board on a phone, and the ways to take something back on it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cogs.codenames.awards import FASTEST_GUESS, feats
from cogs.codenames.word_layout import button_width, lay_out
from games.codenames.events import ClueAnnounced, ClueTakenBack, Guessed
from games.codenames.setup import CardKind, other
from games.codenames.view import SECOND_TAP_SECONDS, GridStage
from games.packs import load_pack
from simulators.night import buttons, components, text
from tests.positions import HOOT

PHONE_LINE = 294


def controls(night):
    return [
        label for label, item in buttons(night.board).items() if ":tap:" not in item["custom_id"]
    ]


def faces(night):
    rows = (item["components"] for item in components(night.board) if item["type"] == 1)
    return [[(item["label"], item.get("emoji")) for item in row] for row in rows][:-1]


def lines_on_a_phone(rows):
    lines = 0
    for row in rows:
        room = 0
        for width in map(button_width, row):
            if width > room:
                lines, room = lines + 1, PHONE_LINE
            room -= width + 8
    return lines


def boards(words):
    return st.lists(words, min_size=25, max_size=25, unique=True).map(tuple)


@given(boards(st.text(min_size=1, max_size=30)))
def test_any_words_fit_a_message(words):
    rows, lines = lay_out(words)
    assert len(rows) <= 7 and max(map(len, rows)) <= 5
    assert sorted(sum(rows, ())) == sorted(words) and sum(rows, ()) == sum(lines, ())


@pytest.mark.parametrize("pack", ["en", "it"])
def test_built_in_words_take_ten_lines_at_most(pack):
    words = load_pack(pack).words
    for start in range(0, len(words) - 25, 25):
        assert lines_on_a_phone(lay_out(tuple(words[start : start + 25])).rows) <= 10


async def test_no_word_moves_and_the_text_tells_what_the_colours_do(night):
    await night.start_with_four_people()
    await night.clue()
    before, height = faces(night), text(night.board).count("\n")
    hit, miss = night.hidden(night.view.team)[0], night.hidden("bystander")[0]
    await night.guess(hit)
    await night.tap(night.operative, miss)
    assert f"{hit.upper()}\u00a0✓" in text(night.board)
    assert (faces(night), text(night.board).count("\n")) == (before, height)
    await night.tap(night.operative, miss)
    assert faces(night) == before and f"{miss.upper()}\u00a0😐" in text(night.board)


async def test_only_the_controls_that_can_be_used_are_shown(night):
    await night.start_with_four_people()
    assert controls(night) == ["Clue", "Key", "Menu"]
    await night.clue()
    assert controls(night) == ["Fix clue", "Key", "Menu"]
    await night.guess(night.hidden(night.view.team)[0])
    await night.tap(night.operative, night.view.uncovered[0])
    assert controls(night) == ["Pass", "Key", "Menu", "Unpoint"]


async def test_the_fullest_board_fits_discords_limit(night):
    await night.open(mode="solo")
    await night.bob.click(night.lobby, label="Red spymaster")
    await night.choose(night.alice, night.lobby, "bots", "add 1")
    await night.start()
    await night.clue()
    assert len(controls(night)) == 5
    await night.tap(night.alice, night.view.words[0])
    assert controls(night)[:3] == ["Fix clue", "Menu", "Unpoint"]
    assert len(components(night.board)) == 40


async def test_a_point_is_taken_back(night):
    await night.start_with_four_people()
    await night.clue()
    word = night.view.words[0]
    await night.tap(night.operative, word)
    assert (await night.spymaster.click(night.board, label="Unpoint")).ephemeral
    await night.operative.click(night.board, label="Unpoint")
    assert "👉" not in text(night.board)
    await night.tap(night.operative, word)
    assert not night.view.covered


@pytest.mark.parametrize(("answer", "covered"), [("Guess it", 1), ("Unpoint", 0)])
async def test_a_tap_on_an_old_point_asks_first(night, answer, covered):
    await night.start_with_four_people()
    await night.clue()
    who, word = night.operative, night.hidden(night.view.team)[0]
    await night.tap(who, word)
    await night.env.advance_time(SECOND_TAP_SECONDS + 1)
    question = await night.tap(who, word)
    assert question.ephemeral and not night.view.covered
    await who.click(question.response, label=answer)
    assert len(night.view.covered) == covered and "👉" not in text(night.board)


async def test_an_old_point_on_the_daily_board_needs_two_more_taps(night):
    alice = night.alice
    board = (await alice.slash(night.channel, "codenames start", mode="daily")).response
    word = next(iter(buttons(board)))
    await alice.click(board, label=word)
    await alice.click(board, label="Unpoint")
    assert "👉" not in text(board)
    await alice.click(board, label=word)
    await night.env.advance_time(SECOND_TAP_SECONDS + 1)
    await alice.click(board, label=word)
    assert f"👉 **{word}**" in text(board)
    await alice.click(board, label=word)
    assert "👉" not in text(board)


async def test_pass_asks_first_while_a_teammate_is_pointing(night):
    await night.open(mode="solo")
    await night.bob.click(night.lobby, label="Red operative")
    await night.start()
    await night.guess(night.hidden("red")[0], night.alice)
    await night.tap(night.bob, night.view.uncovered[0])
    question = await night.alice.click(night.board, label="Pass")
    assert question.ephemeral and "Bob" in text(question) and len(night.view.turns) == 1
    await night.alice.click(question.response, label="Pass anyway")
    assert len(night.view.turns) == 2

    await night.guess(night.hidden("red")[0], night.alice)
    await night.tap(night.alice, night.view.uncovered[0])
    await night.alice.click(night.board, label="Pass")
    assert len(night.view.turns) == 3


async def test_a_mistyped_clue_is_fixed_while_the_clock_runs_on(night):
    await night.start_with_four_people(timer="enforced")
    await night.clue("2", "zepplein")
    deadline = night.match.deadline
    assert "Only the spymaster" in text(await night.operative.click(night.board, label="Fix clue"))
    await night.env.advance_time(20)
    form = await night.spymaster.click(night.board, label="Fix clue")
    assert [field["component"]["value"] for field in form.modal["components"]] == ["zepplein", "2"]
    assert "is fixing the clue" in text(night.board) and "ZEPPLEIN" not in text(night.board)
    await night.spymaster.submit_modal(form, {"word": "zeppelin", "number": "3"})
    assert night.match.deadline == deadline
    await night.restart()
    assert [turn.label for turn in night.view.turns] == ["ZEPPELIN 3"]
    assert "Fix clue" not in controls(night)


async def test_another_word_needs_the_other_spymasters_consent(night):
    await night.start_with_four_people()
    await night.clue("2", "zeppelin")
    await night.spymaster.click(night.board, label="Fix clue")
    await night.clue("2", "sonnet")
    judge = night.seated(other(night.view.team), "spymaster")
    question = await judge.click(night.board, label="Review")
    assert "It replaces ZEPPELIN 2" in text(question)
    await judge.click(question.response, label="Reject")
    assert "second clue" in text(await night.clue("2", "haiku"))
    await night.clue("2", "zeppelin")
    assert night.view.stage is GridStage.GUESS


async def test_silence_is_no_consent_to_another_word(night):
    await night.start_with_four_people()
    await night.clue("2", "zeppelin")
    await night.spymaster.click(night.board, label="Fix clue")
    await night.clue("2", "sonnet")
    await night.env.advance_time(46)
    assert night.view.stage is GridStage.CLUE and "SONNET" not in text(night.board)


@pytest.mark.parametrize("bot_settings", [{"bot_pace": 3}])
async def test_bots_wait_for_a_fix_and_drop_what_they_had_thought(night):
    await night.open(mode="solo")
    await night.alice.click(night.lobby, label="Red spymaster")
    await night.start()
    await night.clue("2", "zeppelin")
    await night.env.advance_time(10)
    form = await night.alice.click(night.board, label="Fix clue")
    await night.env.advance_time(30)
    assert not (night.view.covered or night.view.discussion)
    await night.alice.submit_modal(form, {"word": "sonnet", "number": "1"})
    await night.env.advance_time(30)
    assert [(turn.label, len(turn.guesses)) for turn in night.view.turns] == [("SONNET 1", 1)]


def test_fixing_a_clue_makes_no_guess_faster():
    clue = ClueAnnounced("red", HOOT, "ocean", 1)
    hit = Guessed("red", HOOT, "fish", CardKind.RED)
    timeline = [(10, clue), (50, ClueTakenBack("red", HOOT)), (55, clue), (56, hit)]
    assert (HOOT, FASTEST_GUESS, 46, ["FISH"]) in list(feats(timeline))
