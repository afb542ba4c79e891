import pytest

from players.codenames.team import STALLED_AFTER
from simulators.night import open_night, text


async def beside_two_bots(night, **settings):
    await night.open()
    await night.bob.click(night.lobby, label="Red spymaster")
    await night.cara.click(night.lobby, label="Blue operative")
    for _ in range(2):
        await night.choose(night.alice, night.lobby, "bots", "add 1")
    if settings:
        await night.configure(**settings)
    await night.start()
    if night.view.team == "blue":
        await night.guess(night.hidden("bystander")[0], night.cara)
    await night.clue()


def said_in(thread):
    return [message.content for message in thread.history()]


def ever_posted(night):
    """A refusal deletes itself, so it is looked for in the requests."""
    return str([request.json for request in night.env.http_requests])


async def test_the_lobby_can_have_the_picks_come_with_the_clue(night):
    await beside_two_bots(night, bot_picks="shown")
    assert len(night.view.advice()) == 2


async def test_the_thread_is_named_for_its_board(night):
    await beside_two_bots(night)
    assert night.view.words[0].upper() in night.thread.name


async def test_without_message_content_the_thread_says_once_how_to_talk(night):
    await beside_two_bots(night)
    await night.alice.send(night.thread, "hello?")
    await night.restart()
    await night.alice.send(night.thread, "anyone?")
    assert sum("To talk to them" in said for said in said_in(night.thread)) == 1


async def test_with_message_content_the_thread_is_answered_and_the_channel_is_not(night):
    await night.allow_message_content()
    await beside_two_bots(night)
    await night.alice.send(night.channel, "pizza is here")
    await night.alice.send(night.thread, "tricky one")
    assert night.thread.last_message.content == "You said tricky one"
    assert not any("pizza" in said for said in said_in(night.thread))


async def test_a_reply_goes_to_the_bot_that_wrote_the_message(night):
    await night.allow_message_content()
    await beside_two_bots(night, bot_picks="shown")
    second_bots = night.thread.last_message
    await night.alice.send(night.thread, "why?", reply_to=second_bots)
    answer = night.thread.last_message
    assert (answer.author.name, answer.content) == (second_bots.author.name, "You said why?")


@pytest.mark.parametrize(("who", "why"), [("bob", "spymaster"), ("cara", "No bot guesses")])
async def test_a_spymaster_or_an_opponent_is_not_listened_to(night, who, why):
    await beside_two_bots(night)
    remark = f"{night.bot.user.mention} not {night.view.uncovered[0]}"
    await getattr(night, who).send(night.thread, remark)
    assert why in ever_posted(night)
    assert not night.view.discussion


async def test_a_duet_partner_is_told_that_the_bot_will_not_listen(tmp_path):
    async with open_night(tmp_path, audited=True) as night:
        await night.open(mode="duet")
        await night.start()
        await night.alice.send(night.thread, f"{night.bot.user.mention} psst")
        assert "nothing but clues" in ever_posted(night)


async def test_the_built_in_ai_offers_its_picks_after_a_stall_and_explains_at_the_end(tmp_path):
    async with open_night(tmp_path, audited=True) as night:
        await night.open(mode="solo")
        await night.choose(night.alice, night.lobby, "bots", "add 1")
        await night.start()
        await night.env.advance_time(STALLED_AFTER - 5)
        assert "would guess" not in text(night.board)
        await night.env.advance_time(10)
        assert "would guess" in text(night.board)
        why = night.match.view(max(night.view.seating)).intents[0].why
        assert night.view.intents == {}
        await night.guess(night.hidden("assassin")[0], night.alice)
        assert f"Meant for {why}" in text(night.channel.last_message).replace("\\", "")
