"""The Jinja settings and the built-in templates, which custom templates share."""

import json
from importlib.resources import files

from jinja2 import BaseLoader, Environment, FileSystemLoader, StrictUndefined

BUILT_IN = FileSystemLoader(str(files("prompts").joinpath("templates")))


def configured(kind: type[Environment], loader: BaseLoader) -> Environment:
    environment = kind(
        loader=loader,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    # Quoted, a player's words stay on one line and cannot pass for a part of the prompt.
    environment.filters["quoted"] = lambda text: json.dumps(text, ensure_ascii=False)
    return environment
