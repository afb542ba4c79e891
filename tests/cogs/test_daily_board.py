"""The daily board in `/stats`, and its morning post."""

import pytest

from simulators.night import buttons, text
from storage.daily import DailyStore, TryKey
from storage.personal_data import set_opted_out

pytestmark = pytest.mark.usefixtures("long_waits")
HOUR, DAY = 3600, 86400


async def finish(night, who, turns, days_ago=0):
    store = DailyStore(night.bot.database)
    day = (await store.calendar(night.guild.id)).day_at(night.bot.clock.now()) - days_ago
    await store.save(TryKey(night.guild.id, day, who.id), "", "log", turns, won=turns < 25)


async def post_at(night, manager, hour, channel=None):
    panel = await manager.slash(night.channel, "settings")
    form = await manager.click(panel.response, label="Change the daily post")
    return await manager.submit_modal(form, {"hour": [hour], "channel": [channel or night.channel]})


async def until(night, hour):
    """Go on to just after the next time that it is `hour` in UTC."""
    await night.env.advance_time((hour * HOUR - night.bot.clock.now()) % DAY + 1)


def posts(night):
    return [text(message) for message in night.channel.history(viewer=night.eve)]


@pytest.fixture
async def results(night):
    await until(night, 12)
    await finish(night, night.bob, 6, days_ago=1)
    for who, turns in ((night.alice, 4), (night.bob, 4), (night.cara, 5), (night.dan, 25)):
        await finish(night, who, turns)


async def test_stats_has_the_day_and_the_streaks_with_shared_ranks(night, results):
    shown = text(await night.alice.slash(night.channel, "stats"))
    assert "**1.** Bob · 4 turns · 🔥 2 days\n**1.** Alice · 4 turns\n**3.** Cara" in shown
    assert "**1.** Bob · 🔥 2 days\n**2.** Alice · 🔥 1 day\n**2.** Cara" in shown
    assert "**Alice** has won **1** of 1" in shown
    card = await night.alice.slash(night.channel, "stats", game="daily", player=night.bob)
    assert "Streak: **2**" in text(card) and "**5.0**" in text(card)


async def test_the_menu_leads_to_the_daily_board_and_back(night, results):
    page = await night.alice.slash(night.channel, "stats", game="redblue")
    for board, title in (("daily", "Daily Codenames"), ("duet", "Duet leaderboard")):
        choice = f"{night.alice.id},{board},,all,0,0,0"
        await night.alice.select(page.response, [choice], custom_id="gn:0:0:stats:game")
        assert title in text(page)


async def test_someone_hidden_is_on_no_public_daily_page(night, results):
    await set_opted_out(night.bot.database, night.bob.id, out=True)
    assert "Bob" not in text(await night.bob.slash(night.channel, "stats", game="daily"))
    card = await night.alice.slash(night.channel, "stats", game="daily", player=night.bob)
    assert "private" in text(card)


async def test_the_morning_post_comes_in_the_servers_zone(night, manager, results):
    await post_at(night, manager, "9")
    (offer,) = await manager.autocomplete(night.channel, "settings", "timezone", "bogot")
    panel = await manager.slash(night.channel, "settings", timezone=offer["value"])
    assert "Bogota, where it is 07:00" in text(panel) and "at 09:00" in text(panel)
    await until(night, 14)
    await night.restart()
    await until(night, 13)
    assert len(posts(night)) == 1
    await until(night, 14)
    _, morning = posts(night)
    assert "**1.** Alice" in morning and "**3.** Cara" in morning and "Dan" not in morning
    board = await night.eve.click(night.channel.last_message, label="Play today's board")
    assert any(len(buttons(message)) > 25 for message in (board.response, *board.followups))


async def test_moving_the_hour_posts_no_day_twice_and_off_is_off(night, manager):
    await until(night, 1)
    await post_at(night, manager, "2")
    await until(night, 2)
    await post_at(night, manager, "3")
    await until(night, 3)
    assert "not posted" in text(await post_at(night, manager, "off"))
    await night.env.advance_time(DAY)
    assert len(posts(night)) == 1


async def test_the_post_needs_a_channel_that_the_bot_can_use(night, manager):
    night.deny("send_messages")
    assert "Send Messages" in text(await post_at(night, manager, "9"))


async def test_a_deleted_channel_turns_the_post_off(night, manager):
    doomed = night.guild.create_text_channel("doomed")
    await post_at(night, manager, "9", doomed)
    night.env.backend.delete_channel(doomed.id)
    await until(night, 9)
    assert "not posted" in text(await manager.slash(night.channel, "settings"))
