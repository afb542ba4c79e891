"""A researcher's own templates, which take the place of ours and run in a sandbox."""

from collections.abc import Iterable, Mapping
from typing import Any

from jinja2 import ChoiceLoader, DictLoader, TemplateSyntaxError, meta
from jinja2.sandbox import ImmutableSandboxedEnvironment
from pydantic import BaseModel

from games.core import Refused
from prompts.environment import BUILT_IN, configured

MAX_LENGTH = 100_000
"""The most characters in a template, and in a message made from one."""


class BadTemplate(Refused):
    """A template that cannot make a prompt. It is never the fault of a model."""


class _Sandbox(ImmutableSandboxedEnvironment):
    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        # Every pydantic model inherits methods that read files and unpickle.
        is_inherited = isinstance(obj, BaseModel) and hasattr(BaseModel, attr)
        return not is_inherited and super().is_safe_attribute(obj, attr, value)


class CustomTemplates:
    """Templates by the name of the one that each replaces. They may include the built-in ones."""

    def __init__(self, sources: Mapping[str, str]) -> None:
        files = {f"{name}.jinja": source for name, source in sources.items()}
        self._environment = configured(_Sandbox, ChoiceLoader([DictLoader(files), BUILT_IN]))
        self._variables: dict[str, set[str]] = {}
        for name, source in sources.items():
            try:
                self._variables[name] = meta.find_undeclared_variables(
                    self._environment.parse(source)
                )
                self._environment.get_template(f"{name}.jinja")
            except TemplateSyntaxError as error:
                raise BadTemplate(f"{name}, line {error.lineno}: {error.message}") from None
            except (RecursionError, SyntaxError):
                raise BadTemplate(f"{name}: it is nested too deeply.") from None

    def __contains__(self, name: str) -> bool:
        return name in self._variables

    def render(self, name: str, blocks: Iterable[str], values: dict[str, Any]) -> list[str]:
        template = self._environment.get_template(f"{name}.jinja")
        # This also finds a slip in a branch that the position does not reach.
        if unknown := self._variables[name] - values.keys():
            known = ", ".join(sorted(values))
            raise BadTemplate(f"{name}: there is no value {min(unknown)}. Choose from: {known}.")
        context, messages = template.new_context(values), []
        for block in blocks:
            if block not in template.blocks:
                raise BadTemplate(f"{name}: it needs a {{% block {block} %}}.")
            try:
                messages.append(_joined(template.blocks[block](context)))
            except Exception as error:  # A template's expressions can raise anything.
                raise BadTemplate(f"{name}: {type(error).__name__}: {error}") from None
            if not messages[-1]:
                raise BadTemplate(f"{name}: its {block} block is empty.")
        return messages


def _joined(pieces: Iterable[str]) -> str:
    text = ""
    for piece in pieces:
        if len(text := text + piece) > MAX_LENGTH:
            raise ValueError(f"a message has {MAX_LENGTH:,} characters at most")
    return text.strip()
