"""Whole matches and single turns, through discord.py's real dispatch."""

import json

import pytest

from games.codenames.setup import other
from games.codenames.view import GridStage
from simulators.history import History
from simulators.night import buttons, text
from simulators.scripted_players import SECRET_REASONING, legal_clue


def pinged(night):
    return [user.id for message in night.channel.history() for user in message.mentions]


async def test_four_people_play_from_start_to_stats(night):
    await night.start_with_four_people()
    assert len(buttons(night.board)) == 25 + 3
    first = night.view.team
    assert pinged(night) == [night.spymaster.id]

    await night.clue("1")
    assert pinged(night) == [night.operative.id]
    assert "Guesses left: **2**" in text(night.board)
    await night.guess(night.hidden("bystander")[0])

    winners = night.spymaster, night.operative
    await night.clue("unlimited")
    for word in night.hidden(other(first)):
        await night.guess(word)

    assert f"{other(first).title()} wins!" in text(night.channel.last_message)
    assert "found its last agent" in text(night.channel.last_message)
    assert pinged(night) == []
    faces = buttons(night.board).values()
    assert all(face["label"][0] in "■●" or "emoji" in face for face in faces)
    assert not night.channel.threads
    assert not night.bot.registry.sessions

    lines = text(await night.eve.slash(night.channel, "stats")).splitlines()
    won = " ".join(line for line in lines if "won 1 of 1" in line)
    assert all(winner.mention in won or winner.name in won for winner in winners)
    assert sum("won 0 of 1" in line for line in lines) == 2


async def test_one_command_and_one_click_start_a_match(night):
    await night.open()
    await night.start()
    assert (night.view.team, night.view.stage) == ("red", GridStage.GUESS)
    assert pinged(night) == [night.alice.id]
    assert not buttons(night.lobby)


@pytest.mark.parametrize("roster", [None])
async def test_built_in_bots_play_a_whole_match_alone(night):
    await night.open()
    await night.alice.click(night.lobby, label="Leave")
    await night.start()
    assert "wins!" in text(night.channel.last_message)
    assert "Meant for" in text(night.channel.last_message)
    assert night.thread.history()


@pytest.mark.parametrize("roster", [None])
@pytest.mark.parametrize("pack", ["en", "it"])
async def test_a_person_and_built_in_bots_finish_a_match(night, pack):
    await night.open()
    await night.choose(night.alice, night.lobby, "bots", "add 1")
    await night.configure(pack=pack)
    await night.start()
    while not night.match.outcome:
        await night.alice.click(night.board, label="Let the bots guess")
    assert "wins!" in text(night.channel.last_message)
    assert "won" in text(await night.alice.slash(night.channel, "stats"))


async def test_bots_advise_and_people_decide(night):
    await night.open()
    await night.choose(night.alice, night.lobby, "bots", "add 1")
    await night.start()
    turns = len(night.view.turns)
    assert night.view.turns[-1].guesses == ()
    assert "would guess" not in text(night.board)
    await night.alice.click(night.board, label="Ask the bots")
    assert f"would guess {night.hidden('red')[0].upper()}" in text(night.board)

    await night.alice.click(night.board, label="Let the bots guess")
    assert len(night.view.turns[turns - 1].guesses) == 2
    assert night.view.turns[-1].guesses == ()


async def test_a_bots_reasoning_is_hidden_until_the_end(night):
    await night.open()
    await night.start()
    sent = json.dumps([request.json for request in night.env.http_requests])
    assert SECRET_REASONING not in sent and "Meant for" not in sent

    await night.guess(night.hidden("assassin")[0])
    assert "the assassin" in text(night.channel.last_message)
    assert "Meant for" in text(night.channel.last_message)
    assert any(SECRET_REASONING in message.content for message in night.thread.history())


async def test_pointing_shows_who_points_where(night):
    await night.start_with_four_people()
    await night.clue()
    first, second = night.view.uncovered[:2]
    await night.tap(night.operative, first)
    await night.tap(night.operative, second)
    assert f"{night.operative.name} 👉 **{second.upper()}**" in text(night.board)
    assert first.upper() not in text(night.board)
    assert not night.view.covered


async def test_clue_and_guess_by_command(night):
    await night.start_with_four_people()
    clue = legal_clue(night.view)
    await night.spymaster.slash(night.channel, "codenames clue", word=clue, number="0")
    assert "no limit" in text(night.board)

    word = night.hidden(night.view.team)[0]
    guesser = night.operative
    offered = await guesser.autocomplete(night.channel, "codenames guess", "word", word.upper())
    assert offered[0]["value"].startswith(word)
    await guesser.slash(night.channel, "codenames guess", word=f" {word.title()}")
    assert list(night.view.covered) == [word]
    offered = await guesser.autocomplete(night.channel, "codenames guess", "word", "")
    assert sorted(choice["value"] for choice in offered) == sorted(night.view.uncovered)

    reply = await guesser.slash(night.channel, "codenames guess", word="zzz")
    assert reply.ephemeral and "not on the board" in text(reply)


@pytest.mark.parametrize(
    ("word", "number", "reason"),
    [(None, "2", "on the board"), ("@everyone", "2", ""), ("zeppelin", "many", "0 to 9")],
)
async def test_a_bad_clue_is_refused_in_private(night, word, number, reason):
    await night.start_with_four_people()
    before = night.match.sequence
    reply = await night.clue(number, word or night.view.words[0])
    assert reply.ephemeral and reason in text(reply)
    assert night.match.sequence == before


@pytest.mark.parametrize(
    ("ruling", "stage"), [("Allow", GridStage.GUESS), ("Reject", GridStage.CLUE)]
)
async def test_a_doubtful_clue_goes_to_the_other_spymaster(night, ruling, stage):
    await night.start_with_four_people()
    judge = night.seated(other(night.view.team), "spymaster")
    await night.clue(word="Los Angeles")
    assert pinged(night) == [judge.id]
    assert all("ANGELES" not in text(message).upper() for message in night.channel.history())
    assert "ANGELES" not in text(await night.operative.click(night.board, label="Review"))

    question = await judge.click(night.board, label="Review")
    assert question.ephemeral and "LOS ANGELES 2" in text(question)
    await judge.click(question.response, label=ruling)
    assert night.view.stage is stage
    assert ("rejected your clue" in night.channel.last_message.content) == (ruling == "Reject")


async def test_a_doubtful_clue_stands_on_silence(night):
    await night.start_with_four_people(timer="off")
    await night.clue(word="Los Angeles")
    await night.env.advance_time(46)
    assert "LOS ANGELES 2" in text(night.board)


async def test_presses_out_of_turn_get_a_private_answer(night):
    await night.start_with_four_people()
    word, rival = night.view.words[0], night.seated(other(night.view.team), "operative")
    assert "Wait for your spymaster" in text(await night.tap(night.operative, word))
    assert "Only a spymaster" in text(await rival.click(night.board, label="Clue"))
    await night.clue()
    before = night.match.sequence
    for who, answer in [(rival, "not your turn"), (night.spymaster, "don't"), (night.eve, "Menu")]:
        reply = await night.tap(who, word)
        assert reply.ephemeral and answer in text(reply)
    assert night.match.sequence == before


async def test_a_stale_modal_cannot_clue_a_later_turn(night):
    await night.start_with_four_people()
    spymaster = night.spymaster
    stale = await spymaster.click(night.board, label="Clue")
    for _ in range(2):
        await night.clue()
        await night.guess(night.hidden("bystander")[0])
    reply = await spymaster.submit_modal(stale, {"word": "zeppelin", "number": "1"})
    assert reply.ephemeral and "Too late" in text(reply)
    assert night.view.stage is GridStage.CLUE


async def test_pass_needs_a_guess_first(night):
    await night.start_with_four_people()
    team = night.view.team
    await night.clue()
    assert "Pass" not in buttons(night.board)
    await night.guess(night.hidden(team)[0])
    await night.operative.click(night.board, label="Pass")
    assert night.view.team == other(team)
    assert "✓" in text(night.board)


async def test_an_advisory_timer_only_nudges(night):
    await night.start_with_four_people()
    team = night.view.team
    await night.env.advance_time(181)
    assert "⏰" in night.channel.last_message.content
    assert pinged(night) == [night.spymaster.id]
    await night.env.advance_time(400)
    assert night.view.team == team


async def test_an_enforced_timer_ends_the_turn(night):
    await night.start_with_four_people(timer="enforced")
    team = night.view.team
    await night.env.advance_time(181)
    assert night.view.team == other(team)
    assert pinged(night) == [night.spymaster.id]


async def test_people_talk_to_their_bots(night):
    await night.open()
    await night.choose(night.alice, night.lobby, "bots", "add 1")
    await night.start()
    await night.alice.click(night.board, label="Ask the bots")
    modal = await night.alice.click(night.board, label="Talk to the bots")
    await night.alice.submit_modal(modal, {"message": "**hey** @everyone <@&123> https://x.org"})
    answer = night.thread.last_message
    assert answer.webhook_id and "You said" in answer.content
    assert not any(risk in answer.content for risk in ("**h", "@everyone", "<@", "://"))

    await night.alice.send(night.thread, f"{night.bot.user.mention} what about fish?")
    assert night.thread.last_message.content == "You said what about fish?"


async def test_rematch_keeps_settings_and_rotates_spymasters(night):
    await night.start_with_four_people(timer="enforced", pack="it")
    first_words = set(night.view.words)
    await night.clue()
    await night.guess(night.hidden("assassin")[0])
    ending = night.channel.last_message
    await night.restart()

    await night.bob.click(ending, label="Rematch")
    night.find_session()
    assert "already on" in text(await night.eve.click(ending, label="Rematch"))
    assert "You're in" in text(await night.cara.click(ending, label="Rematch"))
    await night.dan.click(night.lobby, label="Blue spymaster")
    assert "(invited)" not in text(night.lobby)
    await night.start()
    assert (night.view.options.timer, night.view.language) == ("enforced", "it")
    assert night.seated("red", "spymaster") is night.alice
    assert night.seated("blue", "spymaster") is night.dan
    assert first_words.isdisjoint(night.view.words)


async def test_a_late_rematch_leaves_out_whoever_never_said_they_were_in(night):
    await night.start_with_four_people()
    await night.clue()
    await night.guess(night.hidden("assassin")[0])
    await night.env.advance_time(3600)
    await night.alice.click(night.channel.last_message, label="Rematch")
    await night.restart()
    assert "No seat" in text(await night.eve.click(night.lobby, label="I'm in"))
    await night.bob.click(night.lobby, label="I'm in")
    await night.start()
    assert "Cara" not in text(night.lobby) and len(night.dan.user.dm_channel.history()) == 0

    await night.clue()
    await night.guess(night.hidden("assassin")[0])
    people = (night.alice, night.bob, night.cara, night.dan)
    assert [(await History.of(night).standing(who.id)).played for who in people] == [2, 2, 1, 1]


async def test_help_is_one_private_screen(night):
    reply = await night.alice.slash(night.channel, "help")
    assert reply.ephemeral and "assassin" in text(reply) and len(text(reply)) < 1200


async def test_a_server_sees_only_its_own_results(night):
    await night.start_with_four_people()
    await night.clue()
    await night.guess(night.hidden("assassin")[0])
    elsewhere = night.env.create_guild("Elsewhere")
    channel = elsewhere.create_text_channel("general")
    stranger = elsewhere.add_member(night.env.create_user("Zed"))
    assert "Nobody has finished" in text(await stranger.slash(channel, "stats"))
