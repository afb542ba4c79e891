"""Works out what one remark says of each board word, and what else it asks for."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise

from players.codenames.listening.tokens import UNKNOWN, Cue, Token, tokens

_COMMA, _QUESTION_MARK = Token(mark=","), Token(mark="?")
_VERDICTS = (Cue.FOR, Cue.AGAINST, Cue.STOP, Cue.DOUBT, Cue.REFUSAL)
_LEANINGS = (*_VERDICTS, Cue.NEGATION)


class Stance(Enum):
    """What a person thinks of a word."""

    FOR = auto()
    AGAINST = auto()
    OPEN = auto()
    """They ask about it, are unsure of it, or only name it."""


@dataclass(frozen=True)
class Reading:
    """What a remark means to the bots."""

    stances: Mapping[str, Stance] = field(default_factory=dict)
    wants_picks: bool = False
    wants_others: bool = False
    """It asks what else there is, beyond the picks that were given."""
    stop: bool | None = None
    """True asks the bots to pass, and False takes that back."""
    is_chat: bool = False

    @property
    def only_asks(self) -> bool:
        return self.wants_picks and not self.stances and self.stop is None


@dataclass
class _Mention:
    """Words that are named together, and the cues on either side that are about them."""

    words: list[str]
    before: list[Cue]
    after: list[Cue] = field(default_factory=list)
    is_question: bool = False
    is_clear: bool = True
    """Its clause has few unknown words. Any more might turn what looks like praise around."""
    is_bare: bool = False
    """Its clause says nothing more, so a word that is ruled out beside it speaks for it."""


@lru_cache(maxsize=512)
def read(text: str, board: tuple[str, ...], language: str, topic: str = "") -> Reading:
    """`topic` is the word that "it" would mean. This blocks while a language first loads."""
    found = [token for token in tokens(text, board, language) if token.cue is not Cue.FILLER]
    if topic and UNKNOWN not in found and not any(token.word for token in found):
        found = [Token(topic) if token.cue is Cue.PRONOUN else token for token in found]
    clauses = list(_clauses(found))
    stances = _stances(clauses)
    wordless = [clause for clause in clauses if not any(token.word for token in clause)]
    requests = dict(request for clause in wordless for request in _requests(clause))
    is_bare_question = found.count(UNKNOWN) <= 1 and any(map(_is_question, clauses))
    wants_others = requests.get(Cue.OTHERS, False) or Token(cue=Cue.OTHERS) in found
    wants_picks = requests.get(Cue.PICKS, is_bare_question and not stances)
    said = {token for token in found if not token.mark}
    is_assent = not stances and said == {Token(cue=Cue.FOR)}
    return Reading(
        stances,
        wants_picks=wants_picks or wants_others,
        wants_others=wants_others,
        stop=requests.get(Cue.STOP),
        is_chat=Token(cue=Cue.CHAT) in found or bool(requests) or is_assent,
    )


def _clauses(found: Sequence[Token]) -> Iterator[list[Token]]:
    """Split at punctuation and conjunctions, except for those inside a list of board words."""
    clause: list[Token] = []
    for index, token in enumerate(found):
        # In "not silk, web" the comma starts a correction.
        corrects = token == _COMMA and len(found) == 4 and found[0].cue is Cue.NEGATION
        if _is_separator(token) and clause and clause[-1].word and not corrects:
            following = (later for later in found[index:] if not _is_separator(later))
            if next(following, UNKNOWN).word:
                continue
        if token == _QUESTION_MARK or not (token.mark or token.cue in (Cue.LIST, Cue.BREAK)):
            clause.append(token)
        if clause and (token.mark or token.cue in (Cue.LIST, Cue.BREAK)):
            yield clause
            clause = []
    if clause:
        yield clause


def _is_separator(token: Token) -> bool:
    return token == _COMMA or token.cue is Cue.LIST


def _is_question(clause: Sequence[Token]) -> bool:
    return _QUESTION_MARK in clause or _is_worded_as_question(clause)


def _is_worded_as_question(clause: Sequence[Token]) -> bool:
    starts = clause[0].cue in (Cue.QUESTION_START, Cue.COPULA) and len(clause) > 1
    return starts or Token(cue=Cue.QUESTION) in clause


def _requests(clause: Sequence[Token]) -> Iterator[tuple[Cue, bool]]:
    """Each request in a clause, and whether it is made or turned down, as in "no hints"."""
    is_negated = False
    for token in clause:
        is_negated |= token.cue in (Cue.NEGATION, Cue.REFUSAL)
        if token.cue in (Cue.PICKS, Cue.OTHERS, Cue.STOP):
            yield token.cue, not is_negated


def _stances(clauses: Iterable[Sequence[Token]]) -> dict[str, Stance]:
    """What is said last of a word stands, unless it only names the word again."""
    stances: dict[str, Stance] = {}
    bare: list[str] = []
    last: list[str] = []
    for clause in clauses:
        mentions = _mentions(clause)
        for mention in mentions:
            stance, last = _stance(mention), mention.words
            for word in last:
                if stance is not Stance.OPEN or word not in stances:
                    stances[word] = stance
            bare += last if mention.is_bare else []
        if last and not mentions and (answer := _afterthought(clause, stances[last[-1]])):
            stances |= dict.fromkeys(last, answer)
    if Stance.AGAINST in stances.values():
        stances |= {word: Stance.FOR for word in bare if stances[word] is Stance.OPEN}
    return stances


def _afterthought(clause: Sequence[Token], so_far: Stance) -> Stance | None:
    """What a clause with no board word says of the last one: "silk? nah", "go silk. wait, no"."""
    if _is_question(clause) or any(_requests(clause)):
        return None
    cues = [token.cue for token in clause if token.cue]
    leaning = _leaning(cues)
    if so_far is Stance.OPEN:
        is_objection = Cue.AGAINST in cues and leaning is Stance.AGAINST
        return leaning if is_objection or clause.count(UNKNOWN) <= 1 else None
    return leaning if leaning is Stance.AGAINST and UNKNOWN not in clause else None


def _mentions(clause: Sequence[Token]) -> list[_Mention]:
    mentions: list[_Mention] = []
    cues: list[Cue] = []
    for previous, token in pairwise([UNKNOWN, *clause]):
        if token.word and previous.word:
            mentions[-1].words.append(token.word)
        elif token.word:
            mentions.append(_Mention([token.word], before=cues))
            cues = []
        elif token.cue:
            cues.append(token.cue)
    if not mentions:
        return []
    mentions[-1].after = cues
    for first, second in reversed(list(pairwise(mentions))):
        _share_cues_between(first, second)
    mentions = [part for mention in mentions for part in _split_list(mention)]
    for mention in mentions:
        is_against = _stance(mention) is Stance.AGAINST
        # "Not silk, ok?" is a request, but "why not silk?" is a question.
        mention.is_question = (_is_worded_as_question if is_against else _is_question)(clause)
        mention.is_clear = clause.count(UNKNOWN) <= 1
        is_plain = not (mention.before or mention.after or mention.is_question)
        mention.is_bare = is_plain and UNKNOWN not in clause and len(mentions) > 1
    return mentions


def _share_cues_between(first: _Mention, second: _Mention) -> None:
    """The cues look ahead in "piano not moon", and back in "web yes silk no"."""
    between = second.before
    ends = [index + 1 for index, cue in enumerate(between) if cue in _VERDICTS]
    second_has_own = _leans(second.after)
    follows_copula = between[:1] == [Cue.COPULA]
    if not (follows_copula or (not _leans(first.before) and (second_has_own or len(ends) > 1))):
        return
    cut = ends[0] if ends and not second_has_own else len(between)
    first.after, second.before = between[:cut], between[cut:]


def _split_list(mention: _Mention) -> list[_Mention]:
    """In "not silk, web is fine" the two words only look like a list."""
    *others, last = mention.words
    if others and _leans(mention.before) and Cue.COPULA in mention.after and _leans(mention.after):
        return [_Mention(others, mention.before), _Mention([last], [], mention.after)]
    return [mention]


def _leans(cues: Iterable[Cue]) -> bool:
    return any(cue in _LEANINGS for cue in cues)


def _stance(mention: _Mention) -> Stance:
    if mention.is_question:
        return Stance.OPEN
    before, after = _leaning(mention.before), _leaning(mention.after)
    if after is Stance.AGAINST and mention.before[-2:] == [Cue.NEGATION, Cue.BELIEF]:
        return Stance.OPEN  # "I don't think silk is bad."
    if mention.before == [Cue.REFUSAL] and Cue.COPULA in mention.after and after:
        return after  # "No silk is fine" has lost its comma.
    if Stance.AGAINST in (before, after):
        return Stance.AGAINST
    is_backed = Stance.FOR in (before, after) and Stance.OPEN not in (before, after)
    return Stance.FOR if is_backed and mention.is_clear else Stance.OPEN


def _leaning(cues: Iterable[Cue]) -> Stance | None:
    """Which way a run of cues leans. Any objection in it outweighs doubt, and doubt praise."""
    leanings: set[Stance] = set()
    is_negated = is_refused = False
    for cue in cues:
        if cue is Cue.NEGATION:
            is_negated = True
        elif cue is Cue.REFUSAL:
            is_refused = True
        elif cue is Cue.DOUBT:
            leanings.add(Stance.OPEN)
            is_negated = False
        elif cue in (Cue.FOR, Cue.BELIEF, Cue.AGAINST, Cue.STOP):
            is_praise = cue in (Cue.FOR, Cue.BELIEF)
            leanings.add(Stance.FOR if is_praise != is_negated else Stance.AGAINST)
            is_negated = is_refused = False
    if is_negated or is_refused:
        return Stance.AGAINST
    return next((s for s in (Stance.AGAINST, Stance.OPEN, Stance.FOR) if s in leanings), None)
