"""Taboo as people play it on Discord."""

import json
from unittest.mock import patch

import pytest

from games.taboo.actions import Result
from games.taboo.cards import built_in_card
from games.taboo.judge import is_close
from games.taboo.setup import TabooSetup
from games.taboo.view import Stage
from simulators.night import buttons, text
from simulators.taboo_night import TabooNight
from storage.packs import PackStore
from storage.seen_words import SeenWords


@pytest.fixture
def roster():
    return None


@pytest.fixture
def taboo(night):
    return TabooNight(night)


@pytest.fixture
async def party(taboo):
    await taboo.party(taboo.bob, taboo.cara)
    return taboo


def public(night):
    return "\n".join(text(message) for message in night.channel.history(viewer=night.eve))


def last_dm(who):
    return who.user.dm_channel.last_message


async def test_a_turn_through_buttons_and_modals_alone(party):
    alice, bob = party.alice, party.bob
    shown = await party.begin()
    first = party.card
    assert (
        shown.ephemeral
        and first.target.upper() in text(shown)
        and first.hints[0] not in text(shown)
    )
    assert first.target.upper() in text(last_dm(alice))

    form = await alice.click(shown.response, label="Clue")
    await alice.submit_modal(form, {"text": first.hints[0]})
    assert first.hints[0] in text(party.board)
    form = await bob.click(party.board, label="Guess")
    await bob.submit_modal(form, {"text": "zeppelin"})
    assert "zeppelin" in public(party) and first.target.upper() not in public(party)

    form = await bob.click(party.board, label="Guess")
    await bob.submit_modal(form, {"text": f"is it a {first.target}?"})
    assert f"**{first.target.upper()}**! Bob got it" in public(party)
    assert "Alice\u00a0**1** · Bob\u00a0**1** · Cara\u00a0**0**" in text(party.board)
    (private,) = party.private_messages(alice)
    for page in (private, last_dm(alice)):
        assert f"# {party.card.target.upper()}" in text(page)


async def test_a_typed_near_miss_is_told_that_it_is_close(taboo):
    await taboo.allow_message_content()
    await taboo.party(taboo.bob, taboo.cara)
    await taboo.begin()
    while not (part := first_part(taboo.card.target)):
        await taboo.alice.send(taboo.channel, "skip")
    await taboo.alice.send(taboo.channel, "hmm")
    await taboo.cara.send(taboo.channel, part)
    assert f"**Close!** Cara said: {part}" in public(taboo)


def first_part(target):
    starts = (target[:end] for end in range(3, len(target) - 2))
    return next((start for start in starts if is_close(start, target, "en")), None)


async def test_typing_plays_when_the_intent_is_on(taboo):
    await taboo.allow_message_content()
    await taboo.party(taboo.bob, taboo.cara)
    await taboo.bob.send(taboo.channel, "good luck")
    await taboo.begin()
    await taboo.alice.send(taboo.channel, "hmm")
    await taboo.eve.send(taboo.channel, taboo.card.target)
    assert not taboo.view.plays
    await taboo.cara.send(taboo.channel, taboo.card.target)
    await taboo.alice.send(taboo.channel, "uh, skip this one")
    await taboo.alice.send(taboo.channel, "la " * 200 + taboo.card.taboo[0])
    results = [play.result for play in taboo.view.plays]
    assert results == [Result.GUESSED, Result.SKIPPED, Result.BUZZED]
    assert "hasn't started" not in public(taboo)


async def test_the_card_comes_down_with_the_board_when_chat_buries_it(taboo):
    await taboo.allow_message_content()
    await taboo.party(taboo.bob, taboo.cara)
    await taboo.begin()
    for _ in range(2):
        await taboo.alice.send(taboo.channel, "hmm")
        for word in ("zeppelin", taboo.card.target):
            await taboo.bob.send(taboo.channel, word)
        seen = [text(message) for message in taboo.channel.history(viewer=taboo.alice)]
        assert seen[-1].startswith(f"# {taboo.card.target.upper()}")
        assert sum("🚫" in message for message in seen) == 1
        assert taboo.card.target.upper() not in public(taboo)


async def test_without_the_intent_a_mention_plays(party):
    me = party.bot.user.mention
    await party.begin()
    await party.alice.send(party.channel, f"{me} hmm")
    await party.bob.send(party.channel, party.card.target)
    assert not party.view.plays and "Mention me" in text(party.board)
    await party.bob.send(party.channel, f"{me} {party.card.target}")
    assert party.view.plays[0].by.name == "Bob"


async def test_a_guesser_gets_the_card_from_no_control(party):
    await party.begin()
    await party.clue()
    secrets = (party.card.target, *party.card.taboo)
    for who in (party.bob, party.eve):
        replies = [await who.click(party.board, label=label) for label in ("Card", "Clue")]
        replies += [await party.clue(secrets[0], who), await who.slash(party.channel, "taboo skip")]
        for reply in replies:
            assert reply.modal is None and secrets[0].upper() not in text(reply)
    assert party.view.clues == ["hmm"] and not party.view.plays
    assert not party.bob.user.dm_channel.history()
    assert not any(
        word.upper() in json.dumps(party.board.components[0].to_dict()) for word in secrets
    )


async def test_a_modal_opened_for_the_last_card_misses_the_next(party):
    await party.begin()
    await party.clue()
    form = await party.cara.click(party.board, label="Guess")
    await party.guess(party.bob)
    await party.clue()
    late = await party.cara.submit_modal(form, {"text": party.card.target})
    assert "Too late" in text(late) and len(party.view.plays) == 1


async def test_opponents_see_the_card_and_buzz_and_hear_the_appeal(taboo):
    await taboo.teams()
    await taboo.begin()
    await taboo.clue()
    assert taboo.card.target.upper() in text(last_dm(taboo.cara))
    assert "You're guessing" in text(await taboo.bob.click(taboo.board, label="Buzz"))
    await taboo.cara.user.click(last_dm(taboo.cara), label="Buzz")
    assert taboo.view.scores == {"red": 0, "blue": 1}

    await taboo.run_out()
    assert "nothing to show" in text(last_dm(taboo.cara))
    assert all(play.card.taboo[0] in text(taboo.board) for play in taboo.view.plays)
    await taboo.appeal(taboo.alice, "the buzz was wrong")
    assert "other side decides" in text(await taboo.bob.click(taboo.board, label="Allow"))
    await taboo.dan.click(taboo.board, label="Allow")
    assert taboo.view.scores == {"red": 0, "blue": 0} and "upholds" in public(taboo)

    for count, who in enumerate((taboo.alice, taboo.bob, taboo.cara, taboo.dan)):
        await who.click(taboo.board, label=f"Continue ({count}/4)")
    assert "Cara is up next" in text(taboo.board)


async def test_a_bots_opponents_see_its_card_but_have_no_buzz_button(taboo):
    await taboo.open("taboo", mode="teams")
    await taboo.bob.click(taboo.lobby, label="Blue player")
    await taboo.start()
    while not (taboo.view.stage is Stage.CLUING and taboo.view.cluer.team == "blue"):
        await taboo.run_out()
    shown = await taboo.alice.click(taboo.board, label="Card")
    assert taboo.card.target.upper() in text(shown)
    assert "Buzz" not in {**buttons(taboo.board), **buttons(shown.response)}


async def test_the_fullest_party_fits_the_board_during_an_appeal(taboo):
    guests = [taboo.guild.add_member(taboo.env.create_user(f"{n:_<32}")) for n in range(15)]
    await taboo.party(*guests)
    await taboo.begin()
    await taboo.clue("*" * 300)
    await taboo.guess(guests[0], "_" * 100)
    for guest in guests:
        await taboo.alice.slash(taboo.channel, "taboo skip")
        await taboo.clue()
        await taboo.guess(guest)
    await taboo.run_out()
    await taboo.appeal(guests[0], "should count")
    assert "appeals" in text(taboo.board)


async def test_a_restart_resumes_the_turn_with_the_time_it_had(party):
    await party.begin()
    await party.env.advance_time(25)
    await party.clue()
    card, posted = party.card, len(party.channel.history())
    await party.restart()
    assert party.match.deadline - party.bot.clock.now() == pytest.approx(35, abs=5)
    assert (party.card, len(party.channel.history())) == (card, posted)
    await party.guess(party.bob)
    assert party.card.target.upper() in text(last_dm(party.alice))


async def test_pressing_guess_joins_a_party(party):
    await party.begin()
    await party.clue()
    await party.guess(party.eve)
    assert "Eve\u00a0**1**" in text(party.board)


async def test_wrong_guesses_cost_no_board_edits(taboo):
    await taboo.allow_message_content()
    await taboo.party(taboo.bob, taboo.cara)
    await taboo.begin()
    await taboo.clue()
    requests = len(taboo.env.http_requests)
    for word in ("zeppelin", "quasar", "marzipan"):
        await taboo.bob.send(taboo.channel, word)
    assert len(taboo.view.wrong_guesses) == 3 and len(taboo.env.http_requests) == requests


async def test_the_longest_clues_and_many_skips_fit_their_screens(party):
    await party.begin()
    for _ in range(12):
        await party.clue("@everyone *" * 27)
    assert "@everyone" not in text(party.board)
    assert "at most 300" in text(await party.clue("x" * 301))
    for _ in range(45):
        await party.alice.slash(party.channel, "taboo skip")
    await party.run_out()
    assert "and more" in text(party.board)


async def test_one_person_plays_both_ways_with_bots_and_is_ranked(taboo):
    await taboo.open("taboo")
    await taboo.configure(rounds="1", seconds="30")
    await taboo.start()
    await taboo.begin()
    await taboo.clue(taboo.card.hints[-1])
    await taboo.wait_until(lambda: taboo.view.wrong_guesses or taboo.view.plays)
    await taboo.wait_until(lambda: taboo.view.turn == 1 and taboo.view.clues, step=2)
    assert buttons(taboo.board).keys() == {"Guess", "Next clue", "Menu"}
    await taboo.alice.click(taboo.board, label="Next clue")
    assert taboo.view.asked_after == {1}
    await taboo.guess(taboo.alice)
    assert taboo.view.plays[-1].by.name == "Alice"
    await taboo.wait_until(lambda: taboo.match.outcome, step=10)

    ending = taboo.channel.last_message
    played = {play.card.target for play in taboo.view.plays}
    assert all(target.upper() in text(ending) for target in played)
    assert await SeenWords(taboo.bot.database).of(taboo.guild.id, "taboo+en") == played
    assert len(await taboo.bot.database.run("SELECT DISTINCT side FROM results")) == 3
    await taboo.alice.click(ending, label="Rematch")
    taboo.find_session()
    assert taboo.match.options.seconds == 30 and not taboo.match.started


async def test_a_server_gets_other_clues_when_a_card_comes_round_again(taboo):
    dog, cat = built_in_card("dog", "en"), built_in_card("cat", "en")
    seen, key = SeenWords(taboo.bot.database), "taboo+en+clues for dog"
    await seen.add(taboo.guild.id, key, dog.hints[:1])
    with patch(
        "cogs.taboo.discord_game.deal", return_value=TabooSetup(language="en", cards=[dog, cat])
    ):
        await taboo.party()
    await taboo.run_out()
    await taboo.wait_until(lambda: taboo.view.clues)
    assert taboo.view.clues == [dog.hints[3]] and not taboo.view.heard
    await taboo.guess(taboo.alice)
    await taboo.wait_until(lambda: taboo.match.outcome, step=30)
    assert await seen.of(taboo.guild.id, key) == {dog.hints[0], dog.hints[3]}


async def test_a_card_made_to_order_is_private_and_can_be_played(taboo):
    assert "short phrase" in text(await make_card(taboo, "<@1>"))
    made = await make_card(taboo, "Giraffe")
    assert "# GIRAFFE" in text(made) and text(made).count("🚫") == 5
    await taboo.alice.click(made, label="Play it")
    taboo.find_session()
    await taboo.begin()
    await taboo.clue()
    assert "GIRAFFE" not in public(taboo).upper()
    await taboo.guess(taboo.bob, "giraffes")
    assert taboo.view.stage is Stage.REVIEW
    await taboo.run_out()
    assert taboo.match.outcome and not taboo.match.outcome.counts


async def make_card(taboo, word):
    reply = await taboo.alice.slash(taboo.channel, "taboo card", word=word)
    return reply.followups[0] if reply.followups else reply.response


async def test_a_servers_own_deck_is_dealt(taboo):
    cards = [{"target": "Zeppelin", "taboo": ["airship", "led"]}]
    await PackStore(taboo.bot.database, taboo.guild.id).add("taboo", "Ours", "en", cards)
    await taboo.party(taboo.bob, taboo.cara, deck="ours")
    assert "# ZEPPELIN" in text(await taboo.begin())


async def test_a_category_that_the_deck_lacks_is_named_in_the_lobby(taboo):
    await taboo.open("taboo", deck="it", category="brands")
    lack = "no cards in the category Brands"
    assert lack in text(taboo.lobby) and lack in text(await taboo.start())


async def test_a_guess_between_turns_seats_nobody(taboo):
    await taboo.party(taboo.bob, taboo.cara)
    assert "Menu" in text(await taboo.guess(taboo.eve, "cat"))
    assert "Eve" not in text(taboo.lobby)


async def test_a_clue_that_is_edited_into_the_card_is_buzzed(taboo):
    await taboo.allow_message_content()
    await taboo.party(taboo.bob, taboo.cara)
    await taboo.begin()
    message = await taboo.alice.send(taboo.channel, "hmm")
    await taboo.alice.edit(message, f"hmm, {taboo.card.target}")
    assert [play.result for play in taboo.view.plays] == [Result.BUZZED]
