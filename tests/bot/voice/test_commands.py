import re

import pytest

from bot.voice import lines
from bot.voice.commands import Command, choice_heard, command_heard
from cogs.taboo import voice_lines
from simulators.speech_engines import heard


@pytest.mark.parametrize(
    ("said", "command"),
    [
        ("Ready.", Command.READY),
        ("Okay, I'm ready!", Command.READY),
        ("Ready, ready.", Command.READY),
        ("Reddy", Command.READY),
        ("I'm not ready.", Command.WAIT),
        ("Yeah, let's continue.", Command.CONTINUE),
        ("A peel!", Command.APPEAL),
        ("Paws.", Command.PAUSE),
        ("Can we pause the game, please?", Command.PAUSE_THE_GAME),
        ("Sorry, can you say that again?", Command.REPEAT),
        ("Are you ready?", None),
        ("The pizza is ready.", None),
        ("Already?", None),
        ("Don't continue.", None),
        ("That has no appeal.", None),
        ("No rematch.", None),
        ("Okay.", None),
        ("", None),
    ],
)
def test_a_command_is_the_whole_utterance(said, command):
    assert command_heard(heard(said), list(Command)) is command


def test_only_an_expected_command_counts():
    assert command_heard(heard("Continue.", {("ready", 0): -1}), [Command.READY]) is None


@pytest.mark.parametrize(("odds", "command"), [(-1, Command.READY), (-9, None)])
def test_a_misheard_command_counts_if_it_was_likely(odds, command):
    assert command_heard(heard("~Betty.", {("ready", 0): odds}), [Command.READY]) is command


@pytest.mark.parametrize(
    ("said", "lead_in", "choice"),
    [
        ("Appeal ice cream!", Command.APPEAL, "ice cream"),
        ("Okay, I want to appeal the pair one.", Command.APPEAL, "pear"),
        ("Pear was hard.", Command.APPEAL, None),
        ("Appeal.", Command.APPEAL, None),
        ("The pear one.", None, "pear"),
        ("Pear or ice cream?", None, None),
    ],
)
def test_a_card_is_chosen_by_its_sound(said, lead_in, choice):
    assert choice_heard(heard(said), ["pear", "ice cream"], lead_in) == choice


def test_the_hosts_own_words_are_no_command_when_a_microphone_picks_them_up():
    tables = (value for module in (lines, voice_lines) for value in vars(module).values())
    sentences = [line for table in tables if isinstance(table, tuple) for line in table]
    parts = [
        part for line in sentences for part in re.split("[,.?!]", re.sub("{.*?}", "Bob", line))
    ]
    assert (
        len(parts) > 100 and [it for it in parts if command_heard(heard(it), list(Command))] == []
    )
