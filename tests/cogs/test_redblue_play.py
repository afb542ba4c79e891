"""Red/Blue as people play it, beside the real built-in AI."""

import logging
from io import BytesIO

import pytest
from PIL import Image

from cogs.redblue.strip_picture import draw_strip
from games.redblue.patterns import Answer, read_pairs
from games.redblue.view import Round
from simulators.night import buttons, components, text

LABELS = {"R": "■ Red", "B": "● Blue"}


@pytest.fixture
def roster():
    return None


async def begin(night, *, partner=None, watch=False, **settings):
    await night.open("redblue")
    if partner:
        await partner.click(night.lobby, label="Join")
    if watch:
        await night.alice.click(night.lobby, label="Leave")
    if settings:
        await night.configure(**settings)
    await night.start()


async def press(night, who, letter):
    return await who.click(night.board, label=LABELS[letter])


async def play(night, row, *people):
    for letter in row:
        for who in people:
            await press(night, who, letter)


async def alternate_to_the_end(night):
    while not night.view.outcome:
        await press(night, night.alice, "RB"[len(night.view.rounds) % 2])


def everything(channel):
    return "\n".join(map(text, channel.history()))


async def test_two_people_play_a_whole_game_in_one_message(night):
    await begin(night, partner=night.bob, pattern="classic")
    await play(night, "RRB", night.alice, night.bob)
    assert "1️⃣ 🟥🟥🔵" in text(night.board) and "🎯 ⏳❌✅" in text(night.board)
    assert "Round 4 of 30" in text(night.board) and "Score: **1**" in text(night.board)
    await play(night, "RB" * 3 + "R", night.bob, night.alice)

    _lobby, _board, ending = night.channel.history()
    assert "28 of 29 possible points" in text(ending) and "switch colour together" in text(ending)
    assert [file.filename for file in ending.attachments] == ["redblue.png"]
    assert not night.channel.threads and not buttons(night.board)
    assert "Alice" in text(await night.bob.slash(night.channel, "stats", game="redblue_classic"))
    assert "Alice" not in text(await night.bob.slash(night.channel, "stats", game="redblue"))

    await night.bob.click(ending, label="Rematch")
    night.find_session()
    assert "Bob, Alice" in text(night.lobby) and "Classic" in text(night.lobby)


async def test_neither_a_sealed_choice_nor_the_pattern_is_sent_or_logged(night, caplog):
    caplog.set_level(logging.INFO)
    await begin(night, partner=night.bob)
    await press(night, night.alice, "B")
    assert "**Alice** has chosen" in text(night.board) and "🔵" not in everything(night.channel)
    assert "sealed" in text(await press(night, night.alice, "R"))
    assert "not playing" in text(await press(night, night.cara, "R"))
    before = everything(night.channel) + caplog.text

    await night.alice.slash(night.channel, "redblue stop")
    pattern = night.view.pattern
    assert pattern.name not in before.lower() and "🔵" not in everything(night.channel)
    assert str(pattern.title) in text(night.channel.last_message)


async def test_only_someone_who_keeps_a_person_waiting_is_pinged_and_only_once(night):
    await begin(night, partner=night.bob)
    await night.env.advance_time(100)
    await press(night, night.alice, "R")
    assert "<@" not in everything(night.channel)
    for _ in range(2):
        await night.env.advance_time(46)
        assert everything(night.channel).count("<@") == 1
        assert f"<@{night.bob.id}>" in text(night.channel.last_message)
    await press(night, night.bob, "R")
    assert "<@" not in everything(night.channel)


async def test_a_bots_reasons_wait_for_the_end(night):
    await begin(night, pattern="classic", rounds="15")
    await play(night, "RBRBRBRB", night.alice)
    await night.env.advance_time(100)
    assert len(night.channel.history()) == 2 and not night.channel.threads
    assert "Nothing to go on" not in everything(night.channel)
    await alternate_to_the_end(night)
    assert "**1:** Nothing to go on" in everything(night.thread)
    assert night.view.score >= 10


async def test_two_bots_think_aloud_in_the_thread(night):
    await begin(night, watch=True, rounds="15")
    talk = everything(night.thread)
    played = range(1, len(night.view.rounds) + 1)
    assert night.view.outcome and all(talk.count(f"**Round {n}:**") == 1 for n in played)
    assert talk.count("Nothing to go on") == 2 and "Trying" not in everything(night.channel)


@pytest.mark.parametrize("watch", [True, False])
async def test_without_files_or_threads_everything_is_told_in_text(night, watch):
    night.deny("attach_files", "create_public_threads")
    await begin(night, watch=watch, rounds="15")
    await alternate_to_the_end(night)
    _lobby, _board, reasons, ending = night.channel.history()
    assert "Nothing to go on" in text(reasons)
    assert "🎯 ⏳" in text(ending) and not ending.attachments


async def test_whoever_changes_seats_knows_no_sealed_choice(night):
    await begin(night)
    await night.bob.click((await night.bob.click(night.board, label="Menu")).response, label="Join")
    assert night.view.ready == set()
    await press(night, night.bob, "B")
    seats = (await night.bob.click(night.board, label="Menu")).response
    await night.bob.click(seats, label="Leave")
    await press(night, night.alice, "R")
    (reason,) = night.match.view(max(night.view.seating)).reasons
    assert reason.round == 1, "the bot that took over chose afresh"


async def test_a_restart_keeps_a_sealed_choice(night):
    await begin(night, partner=night.bob)
    await press(night, night.alice, "B")
    await night.restart()
    await press(night, night.bob, "R")
    assert "1️⃣ 🔵" in text(night.board) and "2️⃣ 🟥" in text(night.board)


async def test_the_picture_has_a_text_equivalent(night):
    await begin(night, partner=night.bob, pattern="classic")
    await play(night, "RBB", night.alice, night.bob)
    await night.alice.slash(night.channel, "redblue stop")
    (gallery,) = (item for item in components(night.channel.last_message) if "items" in item)
    assert "Player 2: RBB. 1 of 2 possible" in gallery["items"][0]["description"]


def test_the_pictures_colours_differ_in_shape():
    def outline(row):
        png = draw_strip([Round(pair, Answer.WRONG) for pair in read_pairs(row, row)])
        return Image.open(BytesIO(png)).convert("L").point(lambda grey: 255 * (grey > 60)).tobytes()

    assert sum(red != blue for red, blue in zip(outline("R"), outline("B"), strict=True)) > 400


async def test_the_record_is_that_of_the_games_own_leaderboard(night):
    await begin(night, partner=night.bob, pattern="classic")
    assert "To win: **15**" in text(night.board) and "Record" not in text(night.board)
    await play(night, "RRBRBRBRBR", night.alice, night.bob)
    assert "the last 20 rounds count as scored" in text(night.channel.last_message)
    await begin(night, partner=night.bob)
    assert "Record" not in text(night.board)
    await night.alice.slash(night.channel, "redblue stop")
    await begin(night, partner=night.bob, pattern="classic")
    await night.restart()
    assert "Record to beat: **28**" in text(night.board)
    await play(night, "RBRBRBRBR", night.alice, night.bob)
    assert "beats this server's record of 28" in text(night.channel.last_message)


async def test_a_lost_game_is_finished_by_agreement_through_a_restart(night):
    await begin(night, partner=night.bob, pattern="classic")
    await play(night, "R" * 15, night.alice, night.bob)
    assert "Finish" not in buttons(night.board)
    await play(night, "R", night.alice, night.bob)
    await night.alice.click(night.board, label="Finish")
    await night.restart()
    assert "Alice would like to finish" in text(night.board)
    await night.bob.click(night.board, label="Finish")
    assert "ended after round 16" in text(night.channel.last_message)
