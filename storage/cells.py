"""Text on its way into a CSV file."""

import re


def as_text(text: str) -> str:
    """Never a formula, even where Excel splits cells at semicolons or tabs."""
    return re.sub(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠])", r"\1'", " ".join(text.split()))
