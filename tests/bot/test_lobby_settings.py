"""Settings that every lobby offers, however many there are."""

import pytest

from simulators.night import buttons, text


@pytest.mark.parametrize("bot_settings", [{"models": ("openai/first",)}])
async def test_settings_that_overflow_a_form_go_on_another(night):
    await night.open(mode="duet")
    assert {"Settings", "More settings"} <= buttons(night.lobby).keys()
    await night.configure(timer="off", turns="11", level="hard", model="openai/first")
    options = night.match.options
    assert (options.timer, options.turns, options.level) == ("off", 11, "hard")


async def test_a_casual_match_leaves_no_result_and_its_rematch_has_the_same_settings(night):
    await night.start_with_four_people(casual="True", clue_seconds="60", guess_seconds="30")
    assert "Casual" in text(night.lobby) and night.session.seconds_left == 60
    await night.clue()
    assert night.session.seconds_left == 30
    await night.guess(night.hidden("assassin")[0])
    ending, options = night.channel.last_message, night.match.options
    assert "casual match" in text(ending)
    assert not await night.bot.database.run("SELECT * FROM results")
    await night.bob.click(ending, label="Rematch")
    night.find_session()
    assert night.match.options == options and "Time for a clue: 60 s" in text(night.lobby)


async def test_a_form_left_open_cannot_make_a_match_casual_once_it_has_begun(night):
    await night.open()
    form = await night.alice.click(night.lobby, label="Settings")
    await night.start()
    reply = await night.alice.submit_modal(form, night.defaults(form) | {"casual": ["True"]})
    assert "already started" in text(reply) and not night.match.options.casual
