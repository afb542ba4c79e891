"""A language model's choice in Red/Blue."""

from typing import Annotated, Literal

from pydantic import AliasChoices, BeforeValidator, Field

from games.redblue.patterns import Colour
from games.redblue.rules import MAX_REASON_LENGTH, MAX_REASON_WORDS, Choose
from games.redblue.view import RedBlueView
from players.llm.gateway import Model
from players.llm.replies import ReplyShape, Unreadable, tidy
from players.profanity import censor
from prompts.redblue import choice_prompt


class ColourChoice(ReplyShape):
    """A model's colour for this round, and its reason."""

    reason: str
    colour: Annotated[
        Literal["red", "blue"],
        BeforeValidator(lambda colour: str(colour).strip().lower()),
        Field(validation_alias=AliasChoices("colour", "color")),
    ]


async def ask_model(model: Model, view: RedBlueView) -> Choose:
    return await model.ask(view.seat, choice_prompt(view), ColourChoice, _read)


def _read(reply: ColourChoice) -> Choose:
    words = censor(tidy(reply.reason, MAX_REASON_LENGTH), "en").split()
    if not words:
        raise Unreadable("its reason was empty")
    reason = " ".join(words[:MAX_REASON_WORDS]) + ("…" if words[MAX_REASON_WORDS:] else "")
    return Choose(colour=Colour(reply.colour), reason=reason)
