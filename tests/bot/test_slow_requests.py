"""A request that is slow, or that has to be made again, leaves nothing stale and nothing twice."""

import asyncio
from unittest.mock import patch

import discord

from bot.delivery.rest import Rest
from bot.delivery.talk import TalkLine
from simulators.night import text
from simulators.taboo_night import TabooNight


def slow_to_return(owner, name, seconds):
    """The method's first call takes effect at once, and returns this much later."""
    method, delays = getattr(owner, name), [seconds]

    async def call(*arguments, **options):
        delay = delays.pop() if delays else 0
        result = await method(*arguments, **options)
        await asyncio.sleep(delay)
        return result

    return patch.object(owner, name, call)


async def test_a_card_that_is_guessed_while_it_is_being_sent_is_replaced(night, monkeypatch):
    monkeypatch.setattr(night.bot.games["taboo"], "time_warnings", lambda _: ())
    taboo = TabooNight(night)
    await taboo.party(taboo.bob, taboo.cara)
    await taboo.begin()
    await taboo.clue()
    with (
        slow_to_return(discord.InteractionResponse, "send_message", 30),
        slow_to_return(Rest, "edit_with_token", 58),
    ):
        await taboo.alice.click(taboo.board, label="Card")
        await taboo.guess(taboo.bob)
        await night.env.advance_time(30)
        await night.env.advance_time(29)
    (card,) = taboo.private_messages(taboo.alice)
    assert taboo.card.target.upper() in text(card)


async def test_a_move_made_as_the_board_comes_down_is_shown_on_the_new_one(night):
    await night.start_with_four_people(timer="off")
    await night.clue()

    async def bring_down(*_):
        await night.session.board.repost()

    night.match.before_move = bring_down
    before = text(night.board)
    with patch.object(night.session._stale, "discard"):
        await night.tap(night.operative, night.view.words[0])
    assert text(night.board) != before


async def test_the_epilogue_is_posted_once_however_often_the_ending_is_tried(night, monkeypatch):
    monkeypatch.setattr("bot.delivery.update_worker.RETRY_DELAYS", (0.001,))
    await night.start_with_four_people()
    await night.clue()
    game = night.session.discord_game
    outage = [ConnectionResetError, ConnectionResetError, []]
    with (
        patch.object(game, "epilogue", return_value=[TalkLine("Now it can be told.")]),
        patch.object(game, "ending", side_effect=outage),
    ):
        await night.guess(night.hidden("assassin")[0])
    assert "".join(map(text, night.channel.history())).count("Now it can be told.") == 1


async def test_every_new_message_has_a_nonce_that_discord_can_tell_a_repeat_by(night):
    await night.start_with_four_people()
    await night.clue()
    sent = [
        request.json
        for request in night.env.http_requests
        if request.method == "POST" and request.path.endswith("/messages")
    ]
    assert len({body["nonce"] for body in sent if body.get("enforce_nonce")}) == len(sent) > 4
