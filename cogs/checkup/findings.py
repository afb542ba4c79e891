"""What a checkup found, for the person who ran it and for a bug report."""

import platform
from collections.abc import Iterable, Sequence
from enum import StrEnum
from importlib.metadata import version
from typing import Any, NamedTuple

import discord

from bot.layout import COLOUR, Screen, action_row, link_button, screen, separator
from translations import Text, tr

_GREEN, _RED = 0x2E9E5B, 0xD9363E


class Mark(StrEnum):
    """How a check came out."""

    OK = "✅"
    FAILED = "❌"
    LIMITED = "⚠️"
    SKIPPED = "➖"


class CheckResult(NamedTuple):
    """The result of one check."""

    name: Text
    mark: Mark = Mark.OK
    advice: str | Text = ""
    """The fix, or why it was not tried, as Markdown."""
    cause: str = ""
    """For a bug report: Discord's status and code, and nothing that identifies anyone."""


def progress(findings: Iterable[CheckResult], doing: str) -> Screen:
    return screen(
        "\n".join(["## " + tr("Checkup"), *map(_line, findings), f"⏳ {doing}"]), colour=COLOUR
    )


def report(
    findings: Sequence[CheckResult], interaction: discord.Interaction[Any], invite: str | None
) -> Screen:
    has_failed = any(finding.mark is Mark.FAILED for finding in findings)
    heading = tr("Checkup: something needs fixing") if has_failed else tr("Checkup: ready to play")
    note = tr("For a bug report. It holds no secrets.")
    return screen(
        "\n".join([f"## {heading}", *map(_line, findings)]),
        *([action_row(link_button(tr("Add the bot", context="button"), invite))] if invite else []),
        separator(),
        f"-# {note}\n```\n{_details(findings, interaction)}\n```",
        colour=_RED if has_failed else _GREEN,
    )


def _line(finding: CheckResult) -> str:
    if not finding.advice:
        return f"{finding.mark} {finding.name}"
    return f"{finding.mark} **{finding.name}**\n-# {finding.advice}"


# Not translated: it is for a bug report.
def _details(findings: Sequence[CheckResult], interaction: discord.Interaction[Any]) -> str:
    kind = interaction.channel.type.name if interaction.channel else "unknown"
    lines = [
        f"gamenight {version('gamenight')}, discord.py {discord.__version__}",
        f"Python {platform.python_version()} on {platform.system()}",
        f"channel: {kind}, permissions: {interaction.app_permissions.value}",
    ]
    for mark in Mark:
        found = (
            " ".join(filter(None, (f.name.message, f.cause))) for f in findings if f.mark is mark
        )
        if names := ", ".join(found):
            lines.append(f"{mark.name.lower()}: {names.lower()}")
    return "\n".join(lines)
