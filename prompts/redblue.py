"""What a model is told in Red/Blue. It is never told the pattern or which patterns exist."""

from games.redblue.rules import MAX_REASON_WORDS
from games.redblue.view import RedBlueView
from prompts import Prompt, render

RECALLED_REASONS = 3


def choice_prompt(view: RedBlueView) -> Prompt:
    assert view.seat is not None
    return render(
        "redblue/choice",
        view=view,
        me=view.seat.number,
        notes=view.reasons[-RECALLED_REASONS:],
        most_words=MAX_REASON_WORDS,
    )
