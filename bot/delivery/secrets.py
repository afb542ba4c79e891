"""A person's secret, such as a key or a card, as its senders see it."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.layout import Page


class Surface(NamedTuple):
    """What one copy of a secret can hold."""

    pictures: bool = True
    buttons: bool = True
    """Whether a press on it would reach this process."""
    until: float | None = None
    """When it will stop being kept up to date, if it will."""


class Secret(NamedTuple):
    """What one person should be seeing in private now."""

    version: object
    """It changes whenever their copies should."""
    render: Callable[[Surface], Awaitable[Page]]
    follows: int | None = None
    """For a secret that is needed at a glance: the message that it should be just below."""


SecretLookup = Callable[[int], Secret | None]
"""Finds a person's secret by their id. None leaves their copies as they are."""
