"""Display names as a person would say them."""

from collections.abc import Iterable
from unicodedata import normalize

import emoji
import regex
from anyascii import anyascii

from bot.voice import lines
from games.seats import Bot, Person

MOST_WORDS, LONGEST_WORD = 3, 14
_ASIDES = regex.compile(r"[\[(【].*?[\])】]|\s[|•·/]\s.*")
_FRAME = regex.compile(r"^\W*x[xX]_*(?=\p{Lu})|^\W*[xX]{2}_+|_+[xX]{2}\W*$|(?<=\p{Ll})Xx\W*$")
_OTHER_SCRIPTS = regex.compile(r"[^\p{Latin}\p{Greek}\p{Cyrillic}\p{Common}]")
_DIGITS_AS_LETTERS = regex.compile(
    r"(?<=[a-z])[013457]{1,2}(?=[a-z])|(?<=[A-Z])[0134]{1,2}(?=[a-z])"
)
_SKIN_TONE = regex.compile(r"\p{Emoji_Modifier}")
_SPACED_OUT = regex.compile(r"\b[A-Za-z](?: [A-Za-z]\b){2,}")
_LETTERS = str.maketrans("013457", "oieast")
_WORD = regex.compile(r"(?:[A-Z]')?[A-Z]?[a-z]+|[A-Z]+(?![a-z])|(?<!\d)\d{1,2}(?!\d)")


def spoken_name(who: Person | Bot) -> str:
    """A name without tags, decorations and long numbers. A lone emoji is read out."""
    name = normalize("NFKC", who.name)
    for text in (_ASIDES.sub(" ", name), name):
        if any(word.isalpha() for word in _words(text)):
            return _phrase(text)
    if pictures := emoji.emoji_list(who.name):
        return _phrase(emoji.demojize(_SKIN_TONE.sub("", pictures[0]["emoji"])))
    digits = " ".join(regex.findall("[0-9]", name)[:MOST_WORDS])
    return lines.NUMBERED_PLAYER.format(digits=digits) if digits else lines.NAMELESS_PLAYER


def spoken_names(players: Iterable[Person | Bot], last_two: str = lines.AND) -> str:
    return spoken_list(map(spoken_name, players), last_two)


def spoken_list(items: Iterable[str], last_two: str = lines.AND) -> str:
    *earlier, last = items
    return last_two.format(earlier=", ".join(earlier), last=last) if earlier else last


def _phrase(text: str) -> str:
    """Initials stay in capitals and do not count as words."""
    words = _words(text)
    most = MOST_WORDS + any(len(word) == 1 for word in words)
    return " ".join(it if it.isupper() and len(it) <= 2 else it.title() for it in words[:most])


def _words(text: str) -> list[str]:
    text = _FRAME.sub(" ", emoji.replace_emoji(text, " ").strip())
    if regex.search(r"\p{Latin}{2}", text):
        # Beside Latin letters, a character such as ツ is an ornament.
        text = _OTHER_SCRIPTS.sub("", text)
    text = anyascii(regex.sub(r"[^\p{L}\p{M}0-9'’]", " ", text))
    text = _SPACED_OUT.sub(lambda letters: letters[0].replace(" ", "").title(), text)
    text = _DIGITS_AS_LETTERS.sub(lambda digits: digits[0].translate(_LETTERS), text)
    text = regex.sub(r"([A-Za-z])\1{2,}", r"\1\1", text)
    return [word[:LONGEST_WORD] for word in _WORD.findall(text)]
