"""The board and the ending say why a match is not ranked, and why a seat is waiting."""

import pytest

from games.core import Refused
from games.seats import people_in
from simulators.night import text
from simulators.taboo_night import TabooNight
from storage.packs import PackStore

WORDS = [f"woord{first}{second}" for first in "bcdfg" for second in "aeiou"]


async def test_a_look_at_the_key_is_announced_on_the_board(night):
    await night.open()
    await night.start()
    request = await night.use_menu(night.eve, "Blue spymaster")
    assert "no longer ranked" in text(request)
    await night.alice.click(request.response, label="Agree")
    assert "Not ranked" not in text(night.board)
    await night.use_menu(night.eve, "Leave")
    await night.restart()
    assert "**Not ranked:** Eve saw the key" in text(night.board)


async def test_the_ending_says_who_threw_the_match(night):
    await night.start_with_four_people()
    await night.clue()
    await night.use_menu(night.eve, f"{night.view.team.title()} operative")
    await night.guess(night.hidden("assassin")[0], night.eve)
    assert "**Not ranked:** Eve joined late" in text(night.channel.last_message)
    rows = await night.bot.database.run("SELECT name, won FROM results")
    assert list(map(tuple, rows)) == [("Eve", 0)]


@pytest.mark.parametrize("leaving", ["Leave", "Let a bot play for me"])
async def test_a_codenames_seat_that_no_bot_can_play_waits_for_a_person(night, leaving):
    await PackStore(night.bot.database, night.guild.id).add("codenames", "Ours", "nl", WORDS)
    await night.open(pack="ours")
    await night.bob.click(night.lobby, label="Red spymaster")
    await night.cara.click(night.lobby, label="Blue spymaster")
    await night.dan.click(night.lobby, label="Blue operative")
    await night.start()
    await night.use_menu(night.spymaster, leaving)
    await night.env.advance_time(600)
    assert "can't play this language" in text(night.board) and not night.view.turns
    await night.use_menu(night.eve, f"{night.view.team.title()} spymaster")
    await night.clue()
    assert "Waiting" not in text(night.board) and night.view.turns


@pytest.mark.parametrize("roster", [None])
async def test_so_does_a_taboo_seat_and_no_card_is_lost(night):
    cards = [{"target": word, "taboo": ["uno"]} for word in WORDS]
    await PackStore(night.bot.database, night.guild.id).add("taboo", "Ours", "nl", cards)
    taboo = TabooNight(night)
    await taboo.teams(deck="ours")
    await night.use_menu(night.alice, "Leave")
    await night.env.advance_time(600)
    assert "can't play this language" in text(night.board) and not night.view.plays
    await night.use_menu(night.eve, "Red player")
    assert len(people_in(night.match.seating)) == len(night.match.seating)
    await taboo.begin(night.eve)
    assert taboo.card


class Broken:
    def make_player(self, game, bot, **_):
        return self

    async def act(self, view):
        raise Refused("No.")

    async def aclose(self):
        pass


@pytest.mark.parametrize("roster", [Broken()])
async def test_a_bot_that_cannot_move_is_named_on_the_board(night):
    await night.open()
    await night.start()
    await night.env.advance_time(5)
    assert "can't move right now" in text(night.board)
    await night.use_menu(night.eve, f"{night.view.team.title()} spymaster")
    assert "can't move" not in text(night.board)


async def start_taboo_with_a_broken_teammate(night):
    """Alice has begun her turn and given a clue, which only the bot could guess."""
    taboo = TabooNight(night)
    await taboo.open("taboo", mode="teams")
    for who in (night.cara, night.dan):
        await who.click(night.lobby, label="Blue player")
    await taboo.start()
    await taboo.begin()
    await taboo.clue()
    await taboo.wait_until(night.match.stuck)
    return taboo


@pytest.mark.parametrize("roster", [Broken()])
async def test_the_taboo_clock_waits_for_a_person_when_the_only_guesser_cannot_move(night):
    taboo = await start_taboo_with_a_broken_teammate(night)
    await night.env.advance_time(3600)
    await night.restart()
    assert "Waiting for a person" in text(night.board) and not night.view.plays
    await night.use_menu(night.eve, "Red player")
    await night.eve.click(night.board, label="Resume")
    await taboo.guess(night.eve)
    assert len(night.view.plays) == 1
    assert len(people_in(night.match.seating)) == len(night.match.seating)
    assert "Not ranked" not in text(night.board)


@pytest.mark.parametrize("roster", [Broken()])
async def test_players_may_let_that_turn_run_out_and_a_person_may_take_over_the_clues(night):
    taboo = await start_taboo_with_a_broken_teammate(night)
    await night.alice.click(night.board, label="Resume")
    await taboo.wait_until(lambda: night.match.current_pause, step=5)
    assert night.view.cluer in night.match.stuck()
    await night.use_menu(night.eve, "Red player")
    await night.eve.click(night.board, label="Resume")
    await taboo.clue(who=night.eve)
    assert night.view.clues and "Not ranked" in text(night.board)


@pytest.mark.parametrize("roster", [Broken()])
async def test_a_turn_that_a_person_can_guess_in_does_not_wait_for_a_bot(night):
    taboo = TabooNight(night)
    await taboo.party(night.bob)
    await taboo.begin()
    await taboo.clue()
    await taboo.wait_until(night.match.stuck)
    assert not night.match.current_pause
