"""How the property suite deals, plays and disguises each game. A new game adds one sample."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.session.discord_game import DiscordGame
from cogs.codenames.discord_game import DiscordCodenames
from cogs.codenames.duet import DiscordDuet
from cogs.redblue.discord_game import DiscordRedBlue
from cogs.taboo.discord_game import DiscordTaboo
from games.codenames import actions
from games.codenames.setup import SPYMASTER, CodenamesOptions, Timer, deal
from games.codenames.view import GridStage
from games.duet import setup as duet
from players.duet.player import as_operative, as_spymaster
from prompts.codenames import operative_prompt, spymaster_prompt
from tests import redblue_sample as redblue
from tests import taboo_sample as taboo


@dataclass(frozen=True)
class Sample:
    on_discord: DiscordGame
    deal: Callable
    """(rng) -> (options, setup)"""
    action: Callable
    """(the acting seat's view, rng) -> any action, often a legal one"""
    disguise: Callable
    """(state, seat or None, rng) -> the state with all that the seat may not know changed"""
    prompts: Callable
    """(the view of a seat that is due) -> what a model in that seat may be told"""

    @property
    def game(self):
        return self.on_discord.game


def deal_codenames(rng):
    options = CodenamesOptions(pack=rng.choice(["en", "it"]), timer=rng.choice(list(Timer)))
    return options, deal(options, rng)


def codenames_action(view, rng):
    word = rng.choice(view.words)
    clue = actions.GiveClue(
        word=rng.choice(["zeppelin", "Los Angeles", "", word]),
        number=rng.choice([0, 1, 2, 3, None]),
        targets=(word,),
        reasoning="because",
    )
    review = actions.Review(allow=rng.random() < 0.5)
    guess = actions.GuessWord(word=word)
    talk = actions.Say(message="hm", confidence={word: 5})
    likely = {GridStage.CLUE: clue, GridStage.REVIEW: review}.get(view.stage, guess)
    others = [clue, review, guess, talk, actions.Point(word=word), actions.Pass()]
    others += [actions.TakeBackClue(), actions.StopPointing()]
    return likely if rng.random() < 0.4 else rng.choice([*others, actions.HandOver()])


def disguise_codenames(state, seat, rng):
    keyholder = seat.team if seat and seat.role == SPYMASTER else None
    secret = {"targets": ("other",), "reasoning": "something else"}
    intents = tuple(
        intent if turn.team == keyholder else intent.model_copy(update=secret)
        for turn, intent in zip(state.turns, state.intents, strict=True)
    )
    if keyholder:
        proposed = state.proposed and state.proposed.model_copy(update=secret)
        return replace(state, intents=intents, proposed=proposed, discussion=())
    hidden = [word for word in state.setup.key if word not in state.covered]
    cards = rng.sample([state.setup.key[word] for word in hidden], len(hidden))
    key = state.setup.key | dict(zip(hidden, cards, strict=True))
    return replace(
        state,
        setup=state.setup.model_copy(update={"key": key}),
        intents=intents,
        proposed=state.proposed and actions.GiveClue(word="other", number=9, doubt="why"),
        rejected=("other",) * len(state.rejected),
    )


def codenames_prompts(view):
    if view.seat.role == SPYMASTER:
        return [spymaster_prompt(view, candidates=3, reasoning=True, objections={})]
    return [operative_prompt(view, task, talk=view.discussion) for task in ("open", "revise")]


def deal_duet(rng):
    options = duet.DuetOptions(timer=rng.choice(list(Timer)), turns=rng.randint(9, 11))
    return options, duet.deal(options, rng)


def disguise_duet(state, seat, rng):
    keys = {}
    for side, field in zip(duet.SIDES, ("key", "moon_key"), strict=True):
        key = state.setup.key_of(side)
        hidden = [word for word in key if word not in {*state.covered, *state.misses[side]}]
        if not (seat and seat.team == side):
            cards = rng.sample([key[word] for word in hidden], len(hidden))
            keys[field] = key | dict(zip(hidden, cards, strict=True))
    intents = tuple(
        intent if seat and turn.team == seat.team else intent.model_copy(update={"targets": ()})
        for turn, intent in zip(state.turns, state.intents, strict=True)
    )
    return replace(state, setup=state.setup.model_copy(update=keys), intents=intents)


def duet_prompts(view):
    return codenames_prompts((as_spymaster if view.stage is GridStage.CLUE else as_operative)(view))


SAMPLES = [
    Sample(
        DiscordCodenames(None),
        deal_codenames,
        codenames_action,
        disguise_codenames,
        codenames_prompts,
    ),
    Sample(DiscordDuet(None), deal_duet, codenames_action, disguise_duet, duet_prompts),
    Sample(DiscordTaboo(None), taboo.deal, taboo.action, taboo.disguise, taboo.prompts),
    Sample(DiscordRedBlue(None), redblue.deal, redblue.action, redblue.disguise, redblue.prompts),
]
