"""A server's settings and own packs, as they reach lobbies and matches."""

import pytest

from games.packs import load_pack
from simulators.night import buttons, text
from storage.packs import PackStore
from storage.server_settings import ServerSettings, save_changes

MODELS = {"models": ("openai/first", "openai/second")}
GREEK = [f"λέξη{letter}{other}" for letter in "αβγδεζ" for other in "κλμνξ"]


async def change(night, manager, label, **changes):
    panel = await manager.slash(night.channel, "settings")
    form = await manager.click(panel.response, label=label)
    await manager.submit_modal(form, night.defaults(form) | changes)
    return text(panel)


async def add_pack(night, name, language, words):
    await PackStore(night.bot.database, night.guild.id).add("codenames", name, language, words)
    return next(iter((await night.bot.servers.reload(night.guild.id)).packs.values()))


async def test_settings_need_manage_server(night):
    assert "settings" not in night.alice.available_commands(night.channel)


async def test_a_demoted_moderator_cannot_use_an_open_panel(night, manager):
    panel = await manager.slash(night.channel, "settings")
    night.env.backend.guilds[night.guild.id].members[manager.id].role_ids.clear()
    assert "Manage Server" in text(await manager.click(panel.response, label="Change games"))


async def test_defaults_reach_new_lobbies_and_outlive_a_restart(night, manager):
    shown = await change(night, manager, "Change games", language=["it"], timer=["off"])
    await change(night, manager, "Change bots and channels", level=["easy"])
    assert "Italiano" in shown
    await night.restart()
    await night.open()
    options = night.match.options
    assert (options.pack, options.timer, options.level) == ("it", "off", "easy")


async def test_single_tap_guesses_at_once(night, manager):
    await night.open()
    await night.start()
    await change(night, manager, "Change games", single_tap=["True"])
    word = night.hidden("red")[0]
    await night.tap(night.alice, word)
    assert word in night.view.covered


async def test_quiet_bots_speak_only_when_spoken_to(night, manager):
    await change(night, manager, "Change bots and channels", chatty=["False"])
    await night.open()
    await night.choose(night.alice, night.lobby, "bots", "add 1")
    await night.start()
    assert not night.channel.threads
    assert not any("idea" in message.content for message in night.channel.history())
    await night.alice.send(night.channel, f"{night.bot.user.mention} hello")
    assert night.channel.last_message.content == "You said hello"


async def test_games_keep_to_the_allowed_channels(night, manager):
    arcade = night.guild.create_text_channel("arcade")
    await change(night, manager, "Change bots and channels", channels=[arcade])
    assert "#arcade" in text(await night.open())
    assert "#arcade" in text(await night.open(mode="daily"))
    night.channel = arcade
    assert not (await night.open()).ephemeral


async def test_the_form_leaves_out_an_allowed_channel_that_is_gone(night, manager):
    allowed = ServerSettings(channels=(night.channel.id, 404))
    await save_changes(night.bot.database, night.guild.id, allowed)
    await night.bot.servers.reload(night.guild.id)
    panel = await manager.slash(night.channel, "settings")
    form = await manager.click(panel.response, label="Change bots and channels")
    (shown,) = form.modal["components"][-1]["component"]["default_values"]
    assert int(shown["id"]) == night.channel.id


@pytest.mark.parametrize("bot_settings", [MODELS])
async def test_a_barred_model_cannot_start_a_match(night, manager):
    await night.open()
    await night.configure(model="openai/first")
    shown = await change(night, manager, "Change bots and channels", models=["openai/second"])
    assert "built-in AI, second" in shown and "$0.00 of $1.00" in shown
    assert "does not allow first" in text(await night.start())
    await night.configure(model="openai/second")
    await night.start()
    assert night.match.started


async def test_packs_are_picked_mixed_and_removed_without_disturbing_a_match(night):
    pack = await add_pack(night, "Ours", "en", ["New York", *load_pack("en").words[:40]])
    offered = await night.alice.autocomplete(night.channel, "codenames start", "pack", "our")
    assert [choice["name"] for choice in offered] == ["Ours"]
    await night.open(pack="ours")
    assert "different languages" in text(await night.configure(pack=["it", pack.key]))
    await night.configure(pack=["en", pack.key])
    assert "English + Ours" in text(night.lobby)
    await night.configure(pack=pack.key)
    await night.start()
    assert set(night.view.words) <= set(await night.session.server.store.entries(pack))

    await night.session.server.store.remove(pack)
    await night.restart()
    await night.guess(night.hidden("assassin")[0])
    await night.alice.click(night.channel.last_message, label="Rematch")
    night.find_session()
    assert "not on this server any more" in text(night.lobby)


async def test_another_servers_pack_cannot_be_named(night):
    await PackStore(night.bot.database, 99).add("codenames", "Theirs", "en", ["secret"] * 25)
    assert "no pack called “p1”" in text(await night.open(pack="p1"))


async def test_people_play_a_language_that_the_built_in_ai_cannot(night):
    pack = await add_pack(night, "Greek", "el", GREEK)
    await night.open(pack=pack.key)
    assert "can't play this language" in text(night.lobby)
    await night.alice.slash(night.channel, "codenames stop")
    await night.start_with_four_people(pack=pack.key)
    assert len(buttons(night.board).keys() & set(map(str.upper, GREEK))) == 25


async def test_a_hundred_packs_fit_the_menus(night, manager):
    for number in range(100):
        pack = await add_pack(night, f"Pack {number}", "en", GREEK)
    with pytest.raises(Exception, match="100 packs"):
        await add_pack(night, "One more", "en", GREEK)
    assert "Pack 99" in await change(night, manager, "Change games", pack=[pack.key])
    preview = await manager.slash(night.channel, "packs preview", pack="Pack 1")
    await manager.click(preview.response, label="Begin lobbies with this pack")
    assert "Pack 1\n" in text(await manager.slash(night.channel, "settings"))
    await night.open(pack="Pack 0 + pack 2")
    await night.configure(timer="off")
    assert "Pack 0 + Pack 2" in text(night.lobby)


async def test_turkish_words_keep_their_dots(night):
    pack = await add_pack(night, "Türkçe", "tr", ["şehir", *GREEK[:24]])
    await night.start_with_four_people(pack=pack.key)
    await night.clue(word="diş")
    assert "ŞEHİR" in buttons(night.board) and "DİŞ 2" in text(night.board)


async def test_a_mix_of_a_hundred_packs_fits_the_lobby_and_survives_its_settings(night):
    words = load_pack("en").words[:30]
    packs = [await add_pack(night, f"{number} {'_' * 28}", "en", words) for number in range(100)]
    await night.open(pack="+".join(pack.key for pack in packs))
    for number in range(15):
        guest = night.guild.add_member(night.env.create_user(f"{number}{'_' * 30}"))
        await guest.click(night.lobby, label=("Red", "Blue")[number % 2] + " operative")
    assert "97 more" in text(night.lobby) and len(text(night.lobby)) < 2500
    await night.configure()
    assert len(night.match.options.pack.split("+")) == 100
    form = await night.alice.click(night.lobby, label="Settings")
    await night.configure(pack=night.defaults(form)["pack"][1:])
    assert len(night.match.options.pack.split("+")) == 99
