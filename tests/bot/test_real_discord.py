"""Where real Discord differs from a plain simulator, players still get a working match."""

import discord
import pytest

from simulators.night import buttons, text
from simulators.taboo_night import TabooNight

MINUTE = 60


@pytest.fixture
def taboo(night):
    return TabooNight(night)


def warnings(messages):
    return [text(message) for message in messages if text(message).startswith("⚠️")]


def last_dm(who):
    return who.user.dm_channel.last_message


async def make_a_guess(night):
    await night.clue()
    await night.guess(night.hidden(night.view.team)[0])


@pytest.mark.parametrize("game", ["codenames", "taboo", "redblue"])
async def test_a_private_thread_is_refused_until_the_bot_is_in_it(night, game):
    night.enter_private_thread()
    reply = await night.open(game)
    assert reply.ephemeral and "this thread is private" in text(reply) and night.session is None
    night.env.backend.add_thread_member(night.channel.id, night.bot.user.id)
    await night.open(game)
    await night.alice.slash(night.channel, f"{game} board")
    assert "Start" in buttons(night.lobby) and not night.lobby.interaction_metadata


async def test_an_install_without_the_bot_scope_is_refused(night):
    await night.lose_the_bot_scope()
    reply = await night.open()
    assert reply.ephemeral and "but I wasn't" in text(reply) and night.session is None


async def test_a_403_in_play_is_told_to_the_host_once(night):
    await night.open()
    night.env.inject_error("POST", f"/channels/{night.channel.id}/messages", status=403, times=None)
    await night.start()
    await night.alice.slash(night.channel, "codenames board")
    await night.restart()
    await night.alice.slash(night.channel, "codenames board")
    (told,) = warnings(night.private_messages(night.alice))
    assert "Send Messages" in told and night.channel.mention in told
    night.env.backend.faults.clear()
    await night.alice.slash(night.channel, "codenames board")
    assert "Menu" in buttons(night.board)


async def test_a_host_whose_token_has_died_is_told_by_dm(night):
    await night.start_with_four_people(timer="off")
    await night.env.advance_time(20 * MINUTE)
    night.env.inject_error("*", f"/channels/{night.channel.id}/*", status=403, times=None)
    await night.spymaster.slash(night.channel, "codenames clue", word="zeppelin", number="1")
    assert len(warnings(night.alice.user.dm_channel.history())) == 1


async def test_a_host_who_cannot_be_reached_is_told_at_their_next_press(night):
    await night.start_with_four_people(timer="off")
    await night.env.advance_time(20 * MINUTE)
    night.env.inject_error("POST", "/users/@me/channels", status=403, code=50007, times=None)
    night.env.inject_error("*", f"/channels/{night.channel.id}/*", status=403, times=None)
    await night.spymaster.slash(night.channel, "codenames clue", word="zeppelin", number="1")
    assert not warnings(night.private_messages(night.alice))
    await night.alice.click(night.board, label="Menu")
    assert len(warnings(night.private_messages(night.alice))) == 1


@pytest.mark.parametrize(
    ("path", "fix"),
    [
        ("/channels/*/threads", "Create Public Threads"),
        ("/channels/*/webhooks", "Manage Webhooks"),
        ("/users/@me/channels", "Privacy Settings"),
    ],
)
async def test_each_kind_of_403_has_its_own_fix(night, path, fix):
    night.env.inject_error("*", path, status=403, times=None)
    await night.open()
    await night.bob.click(night.lobby, label="Red spymaster")
    await night.choose(night.alice, night.lobby, "bots", "add 1")
    await night.start()
    if night.view.team == "red":
        await night.clue()
    (told,) = warnings(night.private_messages(night.alice))
    assert fix in told


async def test_a_refused_reply_to_chat_is_told_too(night):
    await night.start_with_four_people()
    path = f"/channels/{night.channel.id}/messages"
    night.env.inject_error("POST", path, status=403, code=160002)
    await night.spymaster.send(night.channel, f"{night.bot.user.mention} hello")
    (told,) = warnings(night.private_messages(night.alice))
    assert "Read Message History" in told


async def test_taboos_clock_is_plain_text_on_the_board_and_the_card(taboo):
    await taboo.party(taboo.bob, taboo.cara)
    await taboo.begin()
    for passed, shown in ((0, "60 s left"), (30, "30 s left"), (20, "10 s left")):
        await taboo.env.advance_time(passed)
        (card,) = taboo.private_messages(taboo.alice)
        assert all(shown in text(page) for page in (taboo.board, card, last_dm(taboo.alice)))


async def test_a_time_warning_brings_a_buried_board_down(taboo):
    await taboo.party(taboo.bob, taboo.cara)
    await taboo.begin()
    for _ in range(3):
        await taboo.eve.send(taboo.channel, "chat")
    await taboo.env.advance_time(30)
    assert max(m.id for m in taboo.channel.history() if not m.flags.ephemeral) == taboo.board.id


async def test_slow_mode_is_noticed_and_the_buttons_are_offered(taboo):
    await taboo.slow_down(15)
    await taboo.open("taboo")
    assert "Slow mode" in text(taboo.lobby)
    for guest in (taboo.bob, taboo.cara):
        await guest.click(taboo.lobby, label="Join")
    await taboo.start()
    await taboo.begin()
    assert "Slow mode" in text(taboo.board) and {"Guess", "Clue"} <= buttons(taboo.board).keys()


async def test_a_guess_that_mentions_the_bots_role_counts(taboo):
    await taboo.allow_message_content()
    await taboo.party(taboo.bob, taboo.cara)
    await taboo.begin()
    await taboo.clue()
    await taboo.bob.send(taboo.channel, f"{taboo.bot_role.mention} {taboo.card.target}")
    assert len(taboo.view.plays) == 1


async def test_a_remark_that_mentions_the_bots_role_counts(taboo):
    await taboo.allow_message_content()
    await taboo.open()
    await taboo.choose(taboo.alice, taboo.lobby, "bots", "add 1")
    await taboo.start()
    await taboo.alice.send(taboo.channel, f"{taboo.bot_role.mention} what about zeppelin?")
    assert "'what about zeppelin?'" in repr(taboo.view)


async def test_a_mention_of_the_role_that_discord_blanks_is_explained(taboo):
    await taboo.party(taboo.bob, taboo.cara)
    await taboo.begin()
    with pytest.MonkeyPatch.context() as patch:
        replies = []

        async def reply(_, content, **__):
            replies.append(content)

        patch.setattr(discord.Message, "reply", reply)
        await taboo.bob.send(taboo.channel, f"{taboo.bot_role.mention} pizza")
    assert len(replies) == 1 and "mentioned my role" in replies[0]


async def test_the_private_key_says_to_press_key_before_its_token_dies(night):
    await night.start_with_four_people(timer="off")
    key = await night.bob.click(night.board, label="Key")
    await night.env.advance_time(13 * MINUTE)
    assert "Assassin" in text(key)
    await night.env.advance_time(1.5 * MINUTE)
    assert "Press **Key** on the board" in text(key) and "Assassin" not in text(key)
    assert not key.response.attachments


async def test_the_private_key_stays_current_across_a_restart(night):
    await night.start_with_four_people(timer="off")
    key = await night.spymaster.click(night.board, label="Key")
    await night.restart()
    await make_a_guess(night)
    assert "Yours (8)" in text(key)


async def test_a_refused_picture_edit_falls_back_to_text(night):
    await night.start_with_four_people()
    spymaster = night.spymaster
    key = await spymaster.click(night.board, label="Key")
    night.differences.refuses_picture_edits = True
    await make_a_guess(night)
    await night.guess(night.hidden(night.view.team)[0])
    for copy in (key.response, last_dm(spymaster)):
        assert "Yours (7)" in text(copy) and not copy.attachments


async def test_a_key_is_taken_back_from_someone_who_leaves_their_seat(night):
    await night.start_with_four_people()
    key = await night.bob.click(night.board, label="Key")
    seats = await night.bob.click(night.board, label="Menu")
    await night.bob.click(seats.response, label="Leave")
    assert all("left your seat" in text(copy) for copy in (key, last_dm(night.bob)))


async def test_each_opening_of_a_form_has_an_id_of_its_own(night):
    await night.start_with_four_people()
    first, second = [await night.spymaster.click(night.board, label="Clue") for _ in range(2)]
    assert first.modal["custom_id"] != second.modal["custom_id"]
    await night.spymaster.submit_modal(first, {"word": "zeppelin", "number": "1"})
    assert "ZEPPELIN 1" in text(night.board)


@pytest.mark.parametrize(("shards", "offered"), [("0/2", True), ("1/2", False)])
async def test_buttons_in_a_dm_are_offered_only_where_shard_0_runs(taboo, shards, offered):
    settings = taboo.bot.settings
    settings.shards = type(settings)(_env_file=None, shards=shards).shards
    await taboo.party(taboo.bob, taboo.cara)
    assert ("Start my turn" in buttons(last_dm(taboo.alice))) == offered
    card = await taboo.begin()
    assert ("Skip" in buttons(last_dm(taboo.alice))) == offered and "Skip" in buttons(card.response)
