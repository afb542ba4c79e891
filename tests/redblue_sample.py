"""Red/Blue for the property suite that every game shares."""

from dataclasses import replace

from games.redblue import setup
from games.redblue.patterns import PATTERNS, Colour
from games.redblue.rules import Choose
from prompts.redblue import choice_prompt


def deal(rng):
    options = setup.RedBlueOptions(
        pattern=rng.choice(["secret", "hard", "classic"]), rounds=rng.choice([2, 8, 15])
    )
    return options, setup.deal(options, rng, rng.choice(list(setup.EarlyEnd)))


def action(view, rng):
    return Choose(colour=rng.choice(list(Colour)), reason=rng.choice(["", "a hunch"]))


def disguise(state, seat, rng):
    seeds = tuple(
        seed if seat and seat.number == number else seed + 1
        for number, seed in enumerate(state.setup.seeds)
    )
    sealed = {
        holder: held._replace(choice=Choose(colour=held.choice.colour.other, reason="other"))
        for holder, held in state.sealed.items()
    }
    reasons = tuple(
        reason
        if (reason.by == state.seating[seat] if seat else state.exhibition)
        else reason._replace(why="other")
        for reason in state.reasons
    )
    pattern = rng.choice([name for name in PATTERNS if name != state.setup.pattern])
    return replace(
        state,
        setup=state.setup.model_copy(update={"pattern": pattern, "seeds": seeds}),
        options=state.options.model_copy(update={"pattern": pattern}),
        sealed=sealed,
        reasons=reasons,
    )


def prompts(view):
    return [choice_prompt(view)]
