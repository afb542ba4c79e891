"""Prompt templates, filled from views.

A template has two blocks. `system` is the same for every call of its kind and comes first, so that
providers can cache it; `user` holds the position.
"""

import json
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from jinja2 import Environment, FunctionLoader, StrictUndefined


class Prompt(NamedTuple):
    """The system message and the user message of one request to a model."""

    system: str
    user: str


def render(name: str, /, **values: Any) -> Prompt:
    template = _environment().get_template(f"{name}.jinja")
    context = template.new_context(values)
    return Prompt(*("".join(template.blocks[part](context)).strip() for part in Prompt._fields))


def with_correction(prompt: Prompt, problem: str) -> Prompt:
    """The same prompt, for a second try after a reply that could not be read."""
    note = _environment().get_template("correction.jinja").render(problem=problem)
    return prompt._replace(user=f"{prompt.user}\n\n{note}")


@cache
def _environment() -> Environment:
    folder = files("prompts").joinpath("templates")
    environment = Environment(
        loader=FunctionLoader(lambda name: folder.joinpath(name).read_text(encoding="utf-8")),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    # Quoted, a player's words stay on one line and cannot pass for a part of the prompt.
    environment.filters["quoted"] = lambda text: json.dumps(text, ensure_ascii=False)
    return environment
