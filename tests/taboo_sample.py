"""Taboo for the property suite that every game shares."""

from dataclasses import replace

from games.taboo import actions, appeals, setup
from games.taboo.cards import Card
from games.taboo.view import Stage, guesses
from prompts.taboo import appeal_prompt, cluer_prompt, guesser_prompt

TARGETS = ["pizza", "moon", "violin", "kettle", "zebra", "ladder", "opera", "snow"]
OTHER = Card(target="other", taboo=("else",), hints=("not this one",))


def deal(rng):
    options = setup.TabooOptions(mode=rng.choice(list(setup.Mode)), rounds=1)
    targets = rng.sample(TARGETS, rng.randint(1, len(TARGETS)))
    cards = [Card(target=target, taboo=("thing", "stuff")) for target in targets]
    return options, setup.TabooSetup(language="en", cards=cards)


def action(view, rng):
    clue = actions.Clue(text=rng.choice(["round", "far away", "loud", "some things", ""]))
    guess = actions.Guess(text=rng.choice(TARGETS))
    appeal = actions.Appeal(
        card=rng.randint(-1, 3),
        result=rng.choice(list(actions.Result)),
        remark=rng.choice([None, 0, 1]),
    )
    reviewing = [appeal, actions.Decide(uphold=rng.random() < 0.7), actions.Accept()]
    likely = {
        Stage.READY: [actions.Begin()],
        Stage.CLUING: [clue if view.seat == view.cluer else guess],
        Stage.REVIEW: [*reviewing, *appeals.grounds(view)],
    }[view.stage]
    others = [clue, guess, actions.Skip(), actions.Buzz(), actions.Begin(), *reviewing]
    others += [actions.NextClue(), actions.TimeUp()]
    return rng.choice(likely if rng.random() < 0.7 else others)


def disguise(state, seat, rng):
    sees_card = state.stage is Stage.CLUING and seat and not guesses(seat, state.cluer)
    known = len(state.plays) + bool(sees_card)
    cards = (*state.setup.cards[:known], *[OTHER] * (len(state.setup.cards) - known))
    return replace(state, setup=state.setup.model_copy(update={"cards": cards}))


def prompts(view):
    if view.hearing:
        return [appeal_prompt(view)]
    return [cluer_prompt(view, {}) if view.card else guesser_prompt(view, 5, "friendly")]
