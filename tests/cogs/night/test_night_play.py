"""A game night, as its party sees it."""

from collections import Counter
from dataclasses import replace

import pytest

from bot.layout import TEXT_LIMIT
from cogs.night.ending_picture import draw_night
from cogs.night.screens import between_matches
from cogs.night.session import FORGOTTEN_AFTER
from games.codenames.tallies import TEAMS_BOARD
from games.seats import Person, seat_of
from games.taboo.view import Stage
from simulators.night import buttons, text
from simulators.party import Party
from storage.night_standings import NightResult, nights_won, standings
from storage.nights import Member, Presence
from storage.personal_data import set_opted_out
from storage.results import void


@pytest.fixture
async def party(night):
    party = Party(night, 4)
    await party.gather()
    return party


def points(party):
    return {place.person_id: place.points for place in standings(party.session.night.results)}


async def won(night, who):
    return await nights_won(night.bot.database, night.guild.id, who.id)


async def test_seven_friends_play_on_with_one_press_each_time_through_a_restart(night):
    party, spymasters, wins = Party(night, 7), [], Counter()
    await party.gather()
    for _ in range(3):
        await party.start(night.bob)
        assert night.match.started and len(party.playing) == 7
        assert abs(len(party.in_seats("red")) - len(party.in_seats("blue"))) == 1
        spymasters += party.in_seats(role="spymaster")
        wins.update(who.id for who in await party.play_codenames(found=3))
        assert night.channel.history()[-1].id == party.message.id
        posted = len(night.channel.history())
        await night.restart()
        assert len(night.channel.history()) == posted
    assert len({who.id for who in spymasters}) == 6
    assert +Counter(points(party)) == {id_: 3 * count for id_, count in wins.items()}

    ending = await party.end()
    assert len(ending.attachments) == 1 and party.session is None
    assert "Best clue" in text(ending) and "buzzed" not in text(ending)
    champion = max(party.people, key=lambda who: wins[who.id])
    assert champion.name in text(ending).splitlines()[0]
    assert [await won(night, who) for who in party.people] == [
        wins[who.id] == wins[champion.id] for who in party.people
    ]
    card = await champion.slash(night.channel, "stats", player=champion)
    assert "Nights won **1**" in text(card.followups[-1] if card.followups else card).replace(
        "\xa0", " "
    )


async def test_votes_choose_the_game_unless_the_host_does(night, party):
    await party.vote(night.bob, "duet")
    for who in (night.cara, night.dan):
        await party.vote(who, "taboo")
    assert "Start Taboo" in buttons(party.message)
    assert "not in the party" in text(await party.vote(night.eve, "duet"))
    await party.vote(night.alice, "redblue")
    assert "Start Red/Blue" in buttons(party.message) and "Sitting out" in party.says
    await party.vote(night.alice, "none")
    await party.start(night.dan)
    assert night.match.game.name == "taboo" and len(party.playing) == 4


async def test_settings_carry_over_to_the_next_match_and_to_other_games(night, party):
    await party.press(night.alice, "Seats and settings")
    await night.configure(timer="off", pack="it", level="hard")
    await night.start()
    await party.play_codenames()
    await party.vote(night.alice, "duet")
    await party.start()
    options = night.match.options
    assert (options.mode, options.timer, options.pack, options.level) == (
        "duet",
        "off",
        "it",
        "hard",
    )


async def test_someone_who_never_moves_is_named_and_left_out_until_they_join(night):
    party = Party(night, 6)
    await party.gather()
    await party.start()
    await party.play_codenames()
    await party.start()
    gone = next(
        who for who in party.in_seats(night.view.team, "operative") if who is not night.alice
    )
    await party.play_codenames(silent=[gone])
    assert f"Away, so left out:** {gone.name}." in party.says
    last = [it for it in party.session.night.results if it.person_id == gone.id][-1]
    assert last.points is None
    await party.start()
    assert gone.name not in party.playing and len(party.playing) == 5
    await party.press(gone, "Join")
    await night.alice.slash(night.channel, "codenames stop")
    assert "left out" not in party.says and "after match 2" in party.says


async def test_the_host_can_leave_and_a_latecomer_can_join(night, party):
    await party.start()
    await party.press(night.eve, "Join")
    await party.press(night.alice, "Leave")
    await party.play_codenames()
    assert "Bob is the host" in party.says
    assert "Only the host" in text(await night.cara.slash(night.channel, "night end"))
    party.people.append(night.eve)
    await party.start(night.cara)
    assert party.playing == {"Bob", "Cara", "Dan", "Eve"}
    assert "after this match" in text(await night.bob.slash(night.channel, "night end"))
    await party.play_codenames()
    assert "2 matches" in text(night.channel.history()[-1])


async def test_a_second_press_and_a_press_for_another_game_start_nothing(night, party):
    stale = party.message
    await party.vote(night.bob, "duet")
    press = night.bot.panels["night"]
    night.bot.panels["night"] = lambda it, _: press(it, f"{party.session.night.id} start codenames")
    assert "just changed to Duet" in text(await night.cara.click(stale, label="Join"))
    night.bot.panels["night"] = press
    await party.vote(night.bob, "none")
    await party.start()
    night.bot.panels["night"] = lambda it, _: press(it, f"{party.session.night.id} start codenames")
    assert "already on" in text(await party.press(night.cara, "Join"))
    assert len(night.bot.registry.sessions) == 1


async def test_a_match_opened_by_command_counts_and_its_rematch_seats_the_party(night):
    party = Party(night, 5)
    await party.gather()
    await night.start_with_four_people()
    await party.play_codenames()
    assert sorted(points(party).values()) == [0, 0, 3, 3]
    await night.bob.click(night.channel.history()[-2], label="Rematch")
    night.find_session()
    assert len(party.playing) == 5


async def test_playing_alone_wins_no_night(night):
    party = Party(night, 1)
    await party.gather()
    await party.start()
    for word in night.hidden("assassin"):
        await night.alice.slash(night.channel, "codenames guess", word=word)
    assert "A night with the bots" in text(await party.end())
    assert await won(night, night.alice) == 0


async def test_a_forgotten_night_ends_by_itself(long_waits, night, party):
    await night.restart()
    await night.env.advance_time(FORGOTTEN_AFTER - 60)
    assert party.session
    await night.env.advance_time(120)
    assert [text(it).splitlines()[0] for it in night.channel.history()] == ["## Game night is over"]
    assert await night.bot.database.run("SELECT * FROM night_members") == []


async def test_those_in_the_call_are_offered_and_whoever_hangs_up_is_away(night):
    call, party = night.guild.create_voice_channel("Lounge"), Party(night, 1)
    for who in (night.alice, night.bob, night.cara):
        await who.join_voice(call)
    await party.gather()
    assert "Also in the call:** Bob, Cara" in party.says
    await party.press(night.alice, "Add them")
    await night.cara.leave_voice()
    assert "Away, so left out:** Cara" in party.says
    await night.cara.join_voice(call)
    await party.start()
    assert party.playing == {"Alice", "Bob", "Cara"} and night.match.unseen() == {
        night.bob.id,
        night.cara.id,
    }


async def test_a_party_opens_without_an_interaction_but_only_where_games_are_allowed(night):
    cog = night.bot.get_cog("NightCog")
    server = await night.bot.servers.get(night.guild.id)
    other = night.guild.create_text_channel("general")
    server.settings = server.settings.model_copy(update={"channels": (night.channel.id,)})
    assert "#game-night" in text(await night.alice.slash(other, "night start"))
    await cog.open_party(night.bot.get_channel(night.channel.id), None)
    party = Party(night, 2)
    await party.press(night.bob, "Join")
    assert "Bob is the host" in party.says


async def test_erasing_removes_a_person_and_hands_their_night_to_nobody_else(night, party):
    await party.start()
    winners = await party.play_codenames(found=2)
    service = night.bot.get_cog("PrivacyCog").service
    await party.start()
    await service.erase(winners[0].id)
    await night.alice.slash(night.channel, "codenames stop")
    for table in ("night_members", "night_results", "night_feats"):
        sql = f"SELECT 1 FROM {table} WHERE person_id = ?"
        assert await night.bot.database.run(sql, winners[0].id) == []
    ending = await party.end(next(who for who in party.people if who is not winners[0]))
    assert winners[0].name not in text(ending)
    assert [who for who in party.people if await won(night, who)] == winners[1:]


async def test_voiding_a_match_takes_back_the_night_that_it_won(night, party):
    await party.start()
    match_id = night.session.id
    winner, _ = await party.play_codenames()
    await party.end()
    assert await won(night, winner) == 1
    await void(night.bot.database, night.guild.id, match_id, TEAMS_BOARD, night.bot.clock.now())
    assert await won(night, winner) == 0


async def test_red_blue_seats_two_at_a_time_and_a_stopped_game_scores_nothing(night, party):
    await party.vote(night.alice, "redblue")
    await party.start()
    first = party.in_seats()
    for who in first * 3:
        await who.click(night.board, label="■ Red")
    await night.alice.slash(night.channel, "redblue stop")
    assert points(party) == {} and "Play Red/Blue again" in buttons(party.message)
    await party.start()
    assert len(party.in_seats()) == 2 and not any(who in first for who in party.in_seats())


async def test_a_removed_player_misses_the_next_match(night, party):
    await party.start()
    await night.use_menu(night.eve, "Blue operative")
    await night.choose(night.alice, await night.menu(night.alice), "remove", str(night.eve.id))
    await night.alice.slash(night.channel, "codenames stop")
    assert "sit out" in text(await party.press(night.eve, "Join"))
    await party.start()
    assert "Eve" not in party.playing


async def test_someone_who_leaves_the_server_leaves_the_party(night, party):
    await party.start()
    await party.press(night.eve, "Join")
    night.guild.remove_member(night.eve)
    await party.play_codenames()
    assert "Eve" not in party.says


async def test_a_full_party_with_awkward_names_fits_one_message(night):
    party = Party(night, 1)
    await party.gather()
    await party.vote(night.alice, "duet")
    stored = party.session.night
    members = [
        Member(Person(id=id_, name="*" * 32), Presence.AWAY if id_ % 3 else Presence.HERE)
        for id_ in range(1, 100)
    ]
    results = [NightResult(1, id_, "red", led=False, won=True, points=99) for id_ in range(1, 99)]
    party.session.night = crowded = replace(stored, members=members, results=results)
    in_call = [member.person for member in members]
    shown = between_matches(crowded, set(), party.session.plan(), in_call)
    assert shown.content_length() <= TEXT_LIMIT


async def test_an_ending_that_a_restart_cut_off_is_posted_once(night, party):
    await party.start()
    await party.play_codenames()
    await party.session.store.end(party.session.night.id, night.bot.clock.now())
    for _ in range(2):
        await night.restart()
    assert sum("champions" in text(message) for message in night.channel.history()) == 1


async def test_taboo_scores_and_earns_its_awards(night):
    party = Party(night, 3)
    await party.gather()
    await party.vote(night.alice, "taboo")
    await party.press(night.alice, "Seats and settings")
    await night.configure(rounds="1")
    await night.start()
    cluer, guesser, _ = sorted(party.people, key=lambda who: seat_of(night.match.seating, who.id))
    await cluer.click(night.board, label="Start my turn")
    for _ in range(3):
        card = night.match.view(night.view.cluer).card
        await cluer.slash(night.channel, "taboo clue", text="quixotic")
        await guesser.slash(night.channel, "taboo guess", word=card.target)
    while not night.match.outcome:
        if night.view.stage is Stage.READY:
            (due,) = (it for it in party.people if it.id == night.view.seating[night.view.cluer].id)
            await due.click(night.board, label="Start my turn")
        await night.env.advance_time(night.session.seconds_left + 1)
    assert sorted(points(party).values()) == [0, 3, 3]
    ending = text(await party.end())
    assert f"Best Taboo turn:** {cluer.name}" in ending and f"guesser:** {guesser.name}" in ending


async def test_someone_who_is_hidden_is_not_named_beside_a_result(night, party, monkeypatch):
    drawn = []
    monkeypatch.setattr(
        "cogs.night.ending.draw_night", lambda it: drawn.append(it) or draw_night(it)
    )
    await party.start()
    hidden = [night.spymaster, party.in_seats("blue" if night.view.team == "red" else "red")[0]]
    for who in hidden:
        await set_opted_out(night.bot.database, who.id, out=True)
    await party.play_codenames(found=2)
    ranking = party.says.partition("Next")[0]
    ending = text(await party.end())
    assert ranking.count("Hidden player") == 2 and "Best clue" not in ending
    assert not [who for who in hidden if who.name in f"{ranking} {ending} {drawn[0]}"]


async def test_a_host_who_left_the_server_does_not_host_the_next_match(night, party):
    night.guild.remove_member(night.alice)
    await party.start(night.cara)
    assert night.session.host_id == night.bob.id


async def test_the_next_member_can_end_a_night_whose_host_left_the_server(night, party):
    night.guild.remove_member(night.alice)
    await party.end(night.bob)
    assert party.session is None


async def test_leaving_the_party_gives_up_a_seat_in_its_lobby(night, party):
    await party.press(night.alice, "Seats and settings")
    await party.press(night.dan, "Leave")
    await night.start()
    assert party.playing == {"Alice", "Bob", "Cara"}


async def test_an_empty_party_is_not_shown_as_a_match_between_bots(night):
    await night.alice.slash(night.channel, "night schedule", when="in 10 minutes")
    await night.env.advance_time(601)
    assert "a bot" not in Party(night, 1).says
