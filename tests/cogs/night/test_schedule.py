"""`/night schedule`, from the command to the party."""

import discord
import pytest

from simulators.night import buttons, text
from storage.personal_data import erase_rows, rows_about

pytestmark = pytest.mark.usefixtures("long_waits")
HOUR, WEEK = 3600, 7 * 86400


@pytest.fixture
def gamers(night):
    return night.guild.create_role("Gamers", mentionable=True)


@pytest.fixture
def host(night):
    role = night.guild.create_role("Hosts", permissions=discord.Permissions(create_events=True))
    return night.guild.add_member(night.env.create_user("Hal"), roles=[role])


async def schedule(night, who, when="in 2 hours", **options):
    return await who.slash(night.channel, "night schedule", when=when, **options)


async def listed(night, who):
    return (await who.slash(night.channel, "night schedule")).response


async def give_the_bot(night, **permissions):
    role = night.bot_role
    allowed = discord.Permissions(role.permissions.value)
    allowed.update(**permissions)
    night.env.backend.edit_role(night.guild.id, role.id, {"permissions": allowed.value})
    await night.env.settle()


def events(night):
    return [*night.env.backend.guilds[night.guild.id].scheduled_events.values()]


def reminders(night):
    sent = (request.json for request in night.env.http_requests if request.method == "POST")
    return [body for body in sent if body and "starts here" in (body.get("content") or "")]


def party(night):
    return night.bot.get_cog("NightCog").at(night.channel.id)


async def test_a_night_is_announced_reminded_and_opened_once_through_restarts(night, host, gamers):
    await give_the_bot(night, manage_events=False)
    at = int(night.bot.clock.now()) + 2 * HOUR
    reply = await schedule(night, host, remind=gamers)
    assert f"<t:{at}:F>" in text(reply) and not reply.ephemeral
    await night.restart()
    await night.env.advance_time(1.5 * HOUR + 1)
    await night.restart()
    await night.env.advance_time(0.5 * HOUR - 5)
    (reminder,) = reminders(night)
    assert reminder["allowed_mentions"] == {"parse": [], "roles": [gamers.id]}
    assert party(night) is None
    await night.env.advance_time(5)
    assert party(night) and "Join" in buttons(night.channel.last_message)
    assert len(events(night)) == 1 and "Nothing is scheduled" in text(await listed(night, host))


async def test_a_weekly_night_is_in_the_servers_zone_and_gets_its_next_event(night, host, manager):
    await manager.slash(night.channel, "settings", timezone="Tokyo")
    (offer,) = await host.autocomplete(night.channel, "night schedule", "when", "every fri 8pm")
    await schedule(night, host, offer["value"])
    await night.env.advance_time(WEEK)
    first, second = (discord.utils.parse_time(e.scheduled_start_time) for e in events(night))
    assert f"{first:%a %H:%M}" == "Fri 11:00" and (second - first).days == 7
    assert f"<t:{second.timestamp():.0f}:F>" in text(await listed(night, night.bob))


async def test_a_night_that_was_missed_is_not_opened_late(night, host, gamers):
    await schedule(night, host, weekly=True, remind=gamers)
    night.bot.scheduler.stop()
    await night.env.advance_time(4 * HOUR)
    await night.restart()
    assert party(night) is None and not reminders(night)
    assert [event.status for event in events(night)] == [1]


async def test_nobody_pings_or_makes_an_event_through_the_bot_who_could_not_alone(night):
    staff = night.guild.create_role("Staff")
    assert "can't ping Staff" in text(await schedule(night, night.alice, remind=staff))
    assert "Create Events" in text(await schedule(night, night.alice)) and not events(night)


async def test_everyone_is_pinged_only_if_the_bot_may_too(night, manager):
    role = night.guild.create_role("Loud", permissions=discord.Permissions(mention_everyone=True))
    loud = night.guild.add_member(night.env.create_user("Lou"), roles=[role])
    await schedule(night, loud, "in 10 minutes", remind=night.guild.default_role)
    assert night.channel.last_message.mention_everyone
    await give_the_bot(night, mention_everyone=False)
    assert "I can't ping" in text(await schedule(night, loud, remind=role))


@pytest.mark.parametrize("change", ["deleted", "closed"])
async def test_a_role_that_can_no_longer_be_pinged_is_left_out(night, gamers, change):
    await schedule(night, night.alice, remind=gamers)
    if change == "deleted":
        night.env.backend.delete_role(night.guild.id, gamers.id)
    else:
        night.env.backend.edit_role(night.guild.id, gamers.id, {"mentionable": False})
    await night.env.advance_time(2 * HOUR + 1)
    (reminder,) = reminders(night)
    assert "<@" not in reminder["content"] and party(night)


@pytest.mark.parametrize("how", ["left", "erased"])
async def test_a_weekly_night_opens_once_more_without_its_host(night, host, gamers, how):
    await schedule(night, host, weekly=True, remind=gamers)
    assert (await rows_about(night.bot.database, host.id))["night_plan_hosts"]
    if how == "left":
        night.guild.remove_member(host)
    else:
        await erase_rows(night.bot.database, host.id)
    await night.env.advance_time(2 * HOUR + 1)
    assert party(night) and "last weekly night" in "".join(map(text, night.channel.history()))
    assert "<@" not in reminders(night)[0]["content"]
    assert not any((await rows_about(night.bot.database, host.id)).values())
    assert not await night.bot.database.run("SELECT * FROM timers")


async def test_only_its_host_or_a_moderator_cancels_a_night(night, host, manager, gamers):
    await give_the_bot(night, manage_events=False)
    await schedule(night, host, weekly=True, remind=gamers)
    assert not buttons(await listed(night, night.bob))
    hosts, managers = await listed(night, host), await listed(night, manager)
    await manager.click(managers, label="Cancel night")
    await host.click(hosts, label="Cancel night")
    await night.env.advance_time(3 * HOUR)
    _, cancelled = night.channel.history(viewer=night.eve)
    assert "Mo has cancelled" in text(cancelled) and "Nothing is scheduled" in text(hosts)
    assert not events(night) and party(night) is None


async def test_a_night_in_a_private_channel_is_not_listed_for_outsiders(night, host):
    public, hidden = night.channel, discord.PermissionOverwrite(view_channel=False)
    night.channel = night.guild.create_text_channel("staff", overwrites={night.bob: hidden})
    await schedule(night, host)
    night.channel = public
    assert "Nothing is scheduled" in text(await listed(night, night.bob))
    assert "Host:" in text(await listed(night, night.cara))


async def test_deleting_the_channel_cancels_the_night(night, host):
    await schedule(night, host, weekly=True)
    night.env.backend.delete_channel(night.channel.id)
    await night.env.settle()
    assert not events(night) and not await night.bot.database.run("SELECT * FROM timers")


async def test_a_busy_channel_keeps_its_match_and_its_party(night):
    await schedule(night, night.alice, "in 10 minutes")
    await schedule(night, night.alice, "in 80 minutes")
    await night.start_with_four_people(timer="off")
    await night.env.advance_time(601)
    first = party(night)
    await night.env.advance_time(70 * 60)
    assert first and party(night) is first and not night.match.outcome
    assert "already on" in text(night.channel.last_message)


async def test_the_limits_name_their_cause(night, manager):
    await schedule(night, night.alice, "in 2 hours", weekly=True)
    assert "within an hour" in text(await schedule(night, night.bob, "in 170.5 hours"))
    await schedule(night, night.alice, "in 4 hours")
    assert "You can have 2" in text(await schedule(night, night.alice, "in 6 hours"))
    replies = [await schedule(night, manager, f"in {hours} hours") for hours in range(6, 15)]
    assert [reply.ephemeral for reply in replies] == [False] * 8 + [True]
    assert "A server can have 10" in text(replies[-1])
    assert text(await listed(night, manager)).count("Host:") == 10


async def test_a_full_events_list_does_not_stop_a_night(night, host):
    for _ in range(100):
        night.env.backend.create_scheduled_event(
            night.guild.id, name="x", entity_type=3, scheduled_start_time="2999-01-01T00:00:00Z"
        )
    assert "would not list it" in text(await schedule(night, host))
    await night.env.advance_time(2 * HOUR + 1)
    assert party(night)
