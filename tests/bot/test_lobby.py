import pytest

from games.seats import Bot, Seat, bots_in, people_in
from players.personas import PERSONAS
from simulators.night import buttons, text


async def test_one_match_a_channel_and_many_a_server(night):
    await night.open()
    again = await night.open(host=night.bob)
    assert again.ephemeral and "already on" in text(again)
    night.channel = night.guild.create_text_channel("second")
    await night.open(host=night.bob)
    assert len(night.bot.registry.sessions) == 2


async def test_a_spymaster_seat_is_not_taken_by_accident(night):
    await night.open()
    await night.bob.click(night.lobby, label="Red spymaster")
    reply = await night.cara.click(night.lobby, label="Red spymaster")
    assert reply.ephemeral and "taken" in text(reply)
    assert night.seated("red", "spymaster") is night.bob


async def test_bots_are_added_removed_and_displaced(night):
    await night.open()
    await night.choose(night.alice, night.lobby, "bots", "add 0")
    await night.choose(night.alice, night.lobby, "bots", "add 3")
    bot = night.match.seating[Seat("blue", "operative")]
    assert bot.name in text(night.lobby)
    await night.choose(night.alice, night.lobby, "bots", f"remove {bot.name}")
    await night.bob.click(night.lobby, label="Red spymaster")
    assert not bots_in(night.match.seating)


async def test_the_host_removes_someone_who_has_gone(night):
    await night.open()
    await night.bob.click(night.lobby, label="Blue operative")
    refused = await night.choose(night.bob, night.lobby, "bots", f"excuse {night.alice.id}")
    assert "Only the host" in text(refused)
    await night.choose(night.alice, night.lobby, "bots", f"excuse {night.bob.id}")
    assert "Bob" not in text(night.lobby)


async def test_a_team_has_five_bot_operatives_at_most(night):
    await night.open()
    for _ in range(6):
        reply = await night.choose(night.alice, night.lobby, "bots", "add 3")
    assert "5 bots" in text(reply)


@pytest.mark.parametrize("bot_settings", [{"models": ("openai/first", "anthropic/second")}])
async def test_each_seat_can_have_its_own_model(night):
    await night.open()
    modal = await night.choose(night.alice, night.lobby, "bots", "add 0")
    await night.alice.submit_modal(modal, {"model": ["anthropic/second"]})
    await night.configure(model="openai/first", level="hard")
    await night.start()
    models = {seat: bot.model for seat, bot in bots_in(night.match.seating).items()}
    assert models.pop(Seat("red", "spymaster")) == "anthropic/second"
    assert set(models.values()) == {"openai/first"}
    assert "(second)" in text(night.lobby) and "Bot skill: Hard" in text(night.lobby)


async def test_the_lobby_says_when_the_built_in_ai_cannot_play(night, monkeypatch):
    monkeypatch.setattr("bot.session.lobby.LANGUAGES", ("en",))
    await night.open()
    await night.configure(pack="it")
    assert "can't play this language" in text(night.lobby)
    assert (await night.start()).ephemeral
    assert not night.match.started


async def test_shuffle_splits_people_evenly(night):
    await night.open()
    for who in (night.bob, night.cara, night.dan):
        await who.click(night.lobby, label="Red operative")
    await night.alice.click(night.lobby, label="Shuffle")
    assert len({(seat.team, seat.role) for seat in people_in(night.match.seating)}) == 4


async def test_onlookers_cannot_run_the_lobby(night):
    await night.open()
    for label in ("Start", "Shuffle", "Settings"):
        assert "Take a seat" in text(await night.eve.click(night.lobby, label=label))


async def test_names_stay_text(night):
    mallory = night.guild.add_member(night.env.create_user("m"), nick="**[a](b)** @everyone <@1>")
    await night.open(host=mallory)
    assert not any(risk in text(night.lobby) for risk in ("**[", "@everyone", "<@1>"))


async def test_an_abandoned_lobby_expires(night):
    await night.open()
    await night.env.advance_time(31 * 60)
    assert "expired" in text(night.lobby) and not buttons(night.lobby)
    assert not (await night.open()).ephemeral


async def test_an_abandoned_match_expires(night):
    await night.start_with_four_people(timer="off")
    await night.env.advance_time(2 * 60 * 60 + 1)
    assert "abandoned" in text(night.channel.last_message)
    assert not night.bot.registry.sessions


async def test_a_latecomer_joins_and_guesses(night):
    await night.start_with_four_people()
    await night.clue()
    team = night.view.team
    await night.use_menu(night.eve, f"{team.title()} operative")
    await night.guess(night.hidden(team)[0], night.eve)
    assert len(night.view.covered) == 1
    assert "Eve" in text(night.lobby)


async def test_a_seat_goes_to_a_bot_and_comes_back(night):
    await night.start_with_four_people()
    spymaster, seat = night.spymaster, Seat(night.view.team, "spymaster")
    await night.use_menu(spymaster, "Let a bot play for me")
    assert len(night.view.turns) == 1
    assert f"{seat.team.title()} spymaster" not in buttons(await night.menu(night.eve))
    await night.use_menu(spymaster, "Take my seat back")
    assert night.match.seating[seat].id == spymaster.id


async def test_whoever_has_seen_the_key_never_guesses(night):
    await night.start_with_four_people()
    await night.use_menu(night.bob, "Leave")
    assert isinstance(night.match.seating[Seat("red", "spymaster")], Bot)
    await night.restart()
    assert buttons(await night.menu(night.bob)).keys() == {"Red spymaster"}


async def test_nobody_changes_teams_to_get_at_the_key(night):
    await night.open()
    await night.start()
    assert "Move to Blue spymaster" not in buttons(await night.menu(night.alice))


async def test_anyone_seated_replaces_an_idle_player(night):
    await night.start_with_four_people(timer="off")
    idler, waiter = night.spymaster, night.operative
    assert "idle" not in str((await waiter.click(night.board, label="Menu")).response.components)
    await night.env.advance_time(181)
    assert "idle" not in str((await night.menu(night.eve)).components)
    panel = await waiter.click(night.board, label="Menu")
    await night.choose(waiter, panel.response, "seat_replace", str(idler.id))
    assert len(night.view.turns) == 1


async def test_an_idle_player_is_replaced_in_a_match_with_twelve_bots(night):
    await night.open()
    for slot in (0, 2, *[1, 3] * 5):
        await night.choose(night.alice, night.lobby, "bots", f"add {slot}")
    await night.bob.click(night.lobby, label="Blue operative")
    await night.configure(timer="off")
    await night.start()
    await night.env.advance_time(181)
    (idler,) = night.match.idle().values()
    waiter = night.bob if idler.id == night.alice.id else night.alice
    panel = await waiter.click(night.board, label="Menu")
    await night.choose(waiter, panel.response, "seat_replace", str(idler.id))
    assert len({bot.name for bot in bots_in(night.match.seating).values()}) == 13


async def test_there_is_a_bot_for_every_seat_of_every_game(night):
    for game in (each.game for each in night.bot.games.values()):
        assert sum(slot.capacity for slot in game.slots(game.options_type())) <= len(PERSONAS)
