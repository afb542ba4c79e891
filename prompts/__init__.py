"""Prompt templates, filled from views.

A template has two blocks. `system` is the same for every call of its kind and comes first, so that
providers can cache it; `user` holds the position.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, NamedTuple

from jinja2 import Environment

from prompts.custom import CustomTemplates
from prompts.environment import BUILT_IN, configured

_custom: ContextVar[CustomTemplates | None] = ContextVar("custom templates", default=None)


class Prompt(NamedTuple):
    """The system message and the user message of one request to a model."""

    system: str
    user: str


def render(name: str, /, **values: Any) -> Prompt:
    if (custom := _custom.get()) and name in custom:
        return Prompt(*custom.render(name, Prompt._fields, values))
    template = _environment().get_template(f"{name}.jinja")
    context = template.new_context(values)
    return Prompt(*("".join(template.blocks[part](context)).strip() for part in Prompt._fields))


def with_correction(prompt: Prompt, problem: str) -> Prompt:
    """The same prompt, for a second try after a reply that could not be read."""
    note = _environment().get_template("correction.jinja").render(problem=problem)
    return prompt._replace(user=f"{prompt.user}\n\n{note}")


@contextmanager
def using(templates: CustomTemplates | None) -> Iterator[None]:
    """Have the current task, and no other, fill these templates in place of the built-in ones."""
    token = _custom.set(templates)
    try:
        yield
    finally:
        _custom.reset(token)


def built_in_source(name: str) -> str:
    return BUILT_IN.get_source(_environment(), f"{name}.jinja")[0]


@cache
def _environment() -> Environment:
    return configured(Environment, BUILT_IN)
