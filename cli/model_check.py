"""Tries a model on a real Codenames clue, and works out from the bill what a match would cost."""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from arena.adapters.codenames import CodenamesAdapter
from arena.plan import Team
from arena.wording import money
from games.codenames.rules import CODENAMES
from games.codenames.setup import SPYMASTER, TEAMS, CodenamesOptions, deal
from games.seats import Bot, Seat
from players.codenames.model.spymaster import ModelSpymaster
from players.llm.calls import CallRecord, Cap, Cost
from players.llm.completions import CHARACTERS_PER_TOKEN
from players.llm.failures import Fault
from players.llm.gateway import Gateway, Model
from players.llm.listing import Listing
from players.settings import PlayerSettings

_TRY_LATER = "The set-up may be sound. Try again in a few minutes."
_STRONGER = "Choose a stronger model, or raise GAMENIGHT_REASONING_EFFORT."
_MODEL_NAME = "Correct its name in GAMENIGHT_MODELS."
REMEDIES = {
    Fault.SLOW: "Choose a faster model, or raise GAMENIGHT_CALL_SECONDS and _ANSWER_SECONDS.",
    Fault.BUSY: "You are at its rate limit. Wait, or lower GAMENIGHT_CALLS_PER_PROVIDER.",
    Fault.OVERLOADED: _TRY_LATER,
    Fault.DOWN: "Check the network, or the address of your own server (such as OPENAI_API_BASE).",
    Fault.BAD_KEY: "Put a valid key in .env, such as OPENAI_API_KEY or ANTHROPIC_API_KEY.",
    Fault.NO_CREDIT: "Add credit, or raise the spending limit, on the provider's billing page.",
    Fault.QUOTA: "Wait for the provider's quota to reset, or move to a higher tier.",
    Fault.DENIED: "Check that the account and its key may use this model.",
    Fault.UNKNOWN_MODEL: _MODEL_NAME,
    Fault.NOT_OFFERED: _MODEL_NAME,
    Fault.PROGRAM: _MODEL_NAME,
    Fault.BAD_REQUEST: "Check that it is a chat model, or lower GAMENIGHT_MAX_REPLY_TOKENS.",
    Fault.CAPPED: "Wait for midnight UTC, or raise the GAMENIGHT_DAILY_ and _SERVER_DAILY_ caps.",
    Fault.CUT_OFF: "Unset or raise GAMENIGHT_MAX_REPLY_TOKENS, or lower _REASONING_EFFORT.",
    Fault.DECLINED: "Choose another model, or relax the provider's content filter.",
    Fault.EMPTY: "Try again. If it still sends nothing, choose another model.",
    Fault.UNREADABLE: _STRONGER,
    Fault.NO_MOVE: _STRONGER,
}


class MatchCost(NamedTuple):
    """What a typical match uses."""

    calls: int
    tokens: int
    dollars: float

    def matches_within(self, cap: Cap) -> int:
        shares = (allowed / used for allowed, used in zip(cap, self, strict=True) if used)
        return math.floor(min(shares))


async def check_model(gateway: Gateway, name: str, settings: PlayerSettings) -> str:
    """What the model's clue showed, in a few lines. Without a clue, raise `ModelFailure`."""
    listing = await gateway.listing(name)
    calls: list[CallRecord] = []
    options = CodenamesOptions()
    setup = deal(options, Random(0))
    seat = Seat(setup.first, SPYMASTER)
    state = CODENAMES.begin(setup, options, {seat: Bot(name="Doctor", model=name)})
    spymaster = ModelSpymaster(Model(gateway, name, on_call=calls.append), settings.protocol)
    await spymaster.act(CODENAMES.view(state, seat))

    call = calls[-1]
    thinking = f", thinking at effort {call.effort}" if call.effort not in (None, "none") else ""
    match = _match_cost(listing, call, settings)
    price = money(match.dollars) if match.dollars else "no known price, so no dollar cap applies"
    server_cap, overall_cap = settings.caps
    in_all = match.matches_within(overall_cap)
    on_a_server = min(match.matches_within(server_cap), in_all)
    advice = "" if on_a_server else " Raise them, or the built-in AI will finish its matches."
    return (
        f"gave a Codenames clue in {call.seconds:.1f} s{thinking}\n"
        f"A match with it in all four seats: about {match.calls} calls, "
        f"{match.tokens:,} tokens, {price}.\n"
        f"Matches a day within the caps: {on_a_server:,} on a server, {in_all:,} in all.{advice}"
    )


def _match_cost(listing: Listing, clue: CallRecord, settings: PlayerSettings) -> MatchCost:
    """Every call is taken to think as much as this one did, and to be billed at its rate."""
    bills: Sequence[Cost] = [clue.cost] if clue.is_billed else []
    # Not every provider counts thinking apart from the answer.
    unseen = clue.cost.tokens_out - len(clue.reply) // CHARACTERS_PER_TOKEN if bills else 0
    thinking = clue.thinking_tokens or max(unseen, 0)
    team = Team(name=clue.model, models=(clue.model,) * 2, playbook=settings.protocol)
    expected = list(CodenamesAdapter().calls(team, CodenamesOptions())) * len(TEAMS)
    tokens_in = round(sum(calls.times * calls.tokens_in for calls in expected))
    tokens_out = round(sum(calls.times * (calls.tokens_out + thinking) for calls in expected))
    return MatchCost(
        round(sum(calls.times for calls in expected)),
        round(tokens_in + tokens_out, -2),
        listing.cost(tokens_in, tokens_out, bills).dollars,
    )
