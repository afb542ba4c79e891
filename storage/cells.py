"""Makes text safe to put in a CSV cell."""

import re


def as_text(text: str) -> str:
    """Escape text so that it is never a formula, even if Excel splits it at semicolons or tabs."""
    return re.sub(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠])", r"\1'", " ".join(text.split()))
