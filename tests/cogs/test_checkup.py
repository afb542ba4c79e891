import pytest

from simulators.night import buttons, text

CHECKS = ("Send", "Edit", "Picture", "Picture edit", "Thread", "Webhook", "DM", "No slow mode")


def marks(reply, mark):
    lines = (line.removeprefix(mark) for line in text(reply).splitlines() if line.startswith(mark))
    return [line.strip(" *") for line in lines]


async def test_it_ticks_what_works_and_leaves_nothing_behind(night, manager):
    reply = await manager.slash(night.channel, "checkup")
    assert reply.ephemeral and "ready to play" in text(reply)
    assert marks(reply, "✅") == [*CHECKS]
    assert marks(reply, "⚠️") == ["Typed messages"] and marks(reply, "➖") == ["Voice"]
    public = (message for message in night.channel.history() if not message.flags.ephemeral)
    assert [message for message in public if not message.is_system()] == []
    assert not night.channel.threads and not manager.user.dm_channel.history()


async def test_the_lines_for_a_bug_report_identify_nobody(night, manager):
    night.env.inject_error("POST", "/users/@me/channels", status=403, code=50007)
    details = text(await manager.slash(night.channel, "checkup")).split("```")[1]
    assert "failed: dm 403/50007" in details and "discord.py 2." in details
    for private in (manager.id, manager.name + " ", night.guild.id, night.channel.id):
        assert str(private) not in details


@pytest.mark.parametrize(
    ("permission", "check", "fix"),
    [
        ("send_messages", "Send", "Send Messages"),
        ("attach_files", "Picture", "Attach Files"),
        ("create_public_threads", "Thread", "Create Public Threads"),
        ("manage_webhooks", "Webhook", "Manage Webhooks"),
    ],
)
async def test_a_missing_permission_is_named(night, manager, permission, check, fix):
    night.deny(permission)
    reply = await manager.slash(night.channel, "checkup")
    assert marks(reply, "❌") == [check] and fix in text(reply)


async def test_a_thread_that_it_may_not_delete_is_emptied_and_archived(night, manager):
    night.deny("manage_threads")
    await manager.slash(night.channel, "checkup")
    thread = night.env.backend.get_channel(night.thread.id)
    assert thread.thread_metadata.archived
    assert not [message for message in night.thread.history() if message.components]


async def test_it_finds_a_refused_picture_edit_and_slow_mode(night, manager):
    night.differences.refuses_picture_edits = True
    await night.slow_down(10)
    reply = await manager.slash(night.channel, "checkup")
    assert marks(reply, "❌") == ["Picture edit"] and "Slow mode" in marks(reply, "⚠️")


async def test_without_the_bot_scope_it_offers_the_link(night, manager):
    await night.lose_the_bot_scope()
    reply = await manager.slash(night.channel, "checkup")
    assert "Send" in marks(reply, "❌")
    assert "scope=bot" in buttons(reply.response)["Add the bot"]["url"]


async def test_it_is_for_managers(night):
    (command,) = (c for c in await night.bot.tree.fetch_commands() if c.name == "checkup")
    night.guild.set_command_permissions(command, {night.alice: True})
    assert text(await night.alice.slash(night.channel, "checkup")).startswith("That needs the")
