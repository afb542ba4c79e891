"""Controls that no longer work do not look live."""

import pytest

from simulators.night import components, text
from simulators.taboo_night import TabooNight


def live_controls(night, *people):
    """The labels of whatever these people could press, in the channel or in their DMs."""
    messages = [message for who in people for message in night.channel.history(viewer=who)]
    messages += [m for who in people if who.user.dm_channel for m in who.user.dm_channel.history()]
    return {
        item.get("label") or item["placeholder"]
        for message in messages
        for item in components(message)
        if "custom_id" in item and not item.get("disabled")
    }


@pytest.mark.parametrize("roster", [None])
async def test_only_rematch_is_left_after_a_taboo_match_even_across_a_restart(night):
    taboo = TabooNight(night)
    await taboo.teams()
    await taboo.begin()
    await night.cara.click(night.board, label="Card")
    await night.use_menu(night.dan, "Concede")
    await night.restart()
    await night.alice.slash(night.channel, "taboo stop")
    assert live_controls(night, night.alice, night.cara, night.dan) == {"Rematch"}


@pytest.mark.parametrize("roster", [None])
async def test_a_missed_turn_leaves_no_start_button_in_a_dm(night):
    taboo = TabooNight(night)
    await taboo.party(night.bob, night.cara)
    await taboo.run_out()
    assert "nothing to show" in text(night.alice.user.dm_channel.last_message)


async def test_only_rematch_is_left_after_a_codenames_match(night):
    await night.start_with_four_people()
    await night.spymaster.click(night.board, label="Key")
    await night.menu(night.bob)
    await night.clue()
    await night.guess(night.hidden("assassin")[0])
    assert live_controls(night, night.alice, night.bob, night.cara, night.dan) == {"Rematch"}


async def test_a_menu_closes_before_it_gets_out_of_reach(night):
    await night.start_with_four_people(timer="off")
    menu = await night.menu(night.bob)
    await night.env.advance_time(14.5 * 60)
    assert "has closed" in text(menu)


@pytest.mark.parametrize("roster", [None])
@pytest.mark.parametrize("by_rematch", [True, False])
async def test_rematch_comes_off_an_ending_once_the_next_match_begins(night, by_rematch):
    await night.open("redblue")
    await night.start()
    await night.alice.click(night.board, label="■ Red")
    await night.alice.slash(night.channel, "redblue stop")
    ending = night.channel.last_message
    if by_rematch:
        await night.restart()
        await night.alice.click(ending, label="Rematch")
        night.find_session()
    else:
        await night.open("redblue")
    assert "Rematch" in live_controls(night, night.alice)
    await night.start()
    assert "Rematch" not in live_controls(night, night.alice)
    edited = next(message for message in night.channel.history() if message.id == ending.id)
    assert text(edited) == text(ending) and "redblue.png" in str(components(edited))
