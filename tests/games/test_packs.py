from operator import eq
from random import Random

import pytest

from games.core import Refused
from games.packs import PACK_TITLES, draw, load_pack
from games.wordforms import fold
from storage.seen_words import SeenWords


@pytest.mark.parametrize("name", PACK_TITLES)
def test_a_pack_is_large_and_clean(name):
    words = load_pack(name).words
    assert len(set(map(fold, words))) == len(words) >= (800 if name == "en" else 500)
    assert all(word.isalpha() and word.islower() and len(word) <= 14 for word in words)


def test_an_unknown_pack_is_refused():
    with pytest.raises(Refused, match=r"Choose from: en, .*it"):
        load_pack("../packs/en")


def test_a_pack_too_small_for_a_board_is_refused():
    with pytest.raises(Refused, match="3 words"):
        draw(["horse", "horseshoe", "cat"], 3, set(), Random(0), lambda a, b: a[0] == b[0])


async def test_no_word_repeats_in_a_server_until_the_pack_is_used_up(database):
    pack, seen, rng, boards = list(map(str, range(110))), SeenWords(database), Random(0), []
    for _ in range(8):
        boards.append(draw(pack, 25, await seen.of(1, "en"), rng, eq))
        await seen.add(1, "en", boards[-1])
    assert len(set().union(*boards[:4])) == 100
    assert set().union(*boards[:5]) == set(pack)
    assert len(set().union(*boards[4:])) == 100
    assert not await seen.of(2, "en")
