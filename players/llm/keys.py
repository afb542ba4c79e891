"""Keeps keys out of whatever is logged, stored or shown."""

import os
import re

SHORTEST_KEY = 12
"""A shorter value is a placeholder for one's own server, and may well be an ordinary word."""
_SECRET_NAME = re.compile("KEY|TOKEN$|SECRET|PASSWORD")


def without_secrets(text: str) -> str:
    """The text with the value of each secret environment variable hidden."""
    for name, value in os.environ.items():
        if _SECRET_NAME.search(name) and len(value) >= SHORTEST_KEY:
            text = text.replace(value, "[hidden]")
    return text
