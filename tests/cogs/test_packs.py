import json

import pytest

from bot.choices import meant
from simulators.night import text
from tests.positions import ASSASSIN, BLUE, BYSTANDERS, RED

PHRASES = ["Harry Potter and the Goblet of Blaze", *RED[1:], *BLUE, *BYSTANDERS, ASSASSIN]


async def upload(night, manager, content, **options):
    options = {"game": "codenames", "name": "Ours", "file": ("a.txt", content), **options}
    return await manager.slash(night.channel, "packs add", **options)


async def test_a_file_is_added_previewed_downloaded_and_removed(night, manager):
    added = await upload(night, manager, "cat\r\nCAT\r\n**dog\r\ncafé".encode("utf-16"))
    assert "Kept 3 and dropped 1" in text(added) and "CAT: it is a repeat" in text(added)
    assert "already a pack" in text(await upload(night, manager, b"owl", name="OURS"))
    assert "3 entries" in text(await manager.slash(night.channel, "packs list"))
    assert ", **dog" not in text(await manager.slash(night.channel, "packs preview", pack="ours"))

    download = await manager.slash(night.channel, "packs download", pack="Ours")
    (file,) = download.response.attachments
    assert json.loads(night.env.backend.cdn.get(file.url)) == ["cat", "**dog", "café"]

    question = await manager.slash(night.channel, "packs remove", pack="Ours")
    await manager.click(question.response, label="Remove for good")
    assert "No packs yet" in text(await manager.slash(night.channel, "packs list"))


async def test_a_deck_is_pasted(night, manager):
    form = await manager.slash(night.channel, "packs add", game="taboo", name="In: jokes")
    added = await manager.submit_modal(form, {"text": "cat: pet, meow\nsun: hot, day"})
    assert "Added In: jokes" in text(added) and "**cat**: pet, meow" in text(added)


async def test_a_pack_in_another_language_must_say_which(night, manager):
    russian = "кошка\nсобака\nобъявление\nрыба\nсолнце".encode()
    assert "language:ru" in text(await upload(night, manager, russian))
    assert "Language: ru" in text(await upload(night, manager, russian, language="RU"))


@pytest.mark.parametrize(
    ("words", "language", "drawn"),
    [(PHRASES, "en", True), ([chr(0x4E00 + 7 * n) for n in range(25)], "zh", False)],
)
async def test_the_key_is_drawn_properly_or_gives_way_to_text(
    night, manager, words, language, drawn
):
    await upload(night, manager, "\n".join(words).encode(), language=language)
    await night.start_with_four_people(pack="p1")
    key = night.bob.user.dm_channel.last_message
    assert words[0].upper() in text(key) and bool(key.attachments) is drawn


async def test_a_name_that_looks_like_another_packs_key_does_not_stand_in_for_it(night, manager):
    for name in ("Old", "P1", "IT"):
        await upload(night, manager, b"cat\ndog", name=name)
    question = await manager.slash(night.channel, "packs remove", pack="Old")
    await manager.click(question.response, label="Remove for good")
    left = text(await manager.slash(night.channel, "packs list"))
    assert "P1" in left and "Old" not in left

    (italian,) = await night.alice.autocomplete(night.channel, "codenames start", "pack", "ital")
    assert "Words: Italiano" in text(await night.open(pack=italian["value"]))
    await night.alice.slash(night.channel, "codenames stop")
    assert "Words: IT ·" in text(await night.open(pack="IT"))


async def test_the_lobby_shows_a_packs_whole_name(night, manager):
    await upload(night, manager, b"cat\ndog", name="Us: A + B")
    assert "Words: Us: A + B · Timer: Relaxed ·" in text(await night.open(pack="us: a + b"))


async def test_the_daily_board_takes_no_pack(night):
    assert "takes no pack" in text(await night.open(mode="daily", pack="it"))


def test_a_servers_own_pack_keeps_a_name_that_a_built_in_one_has_taken():
    assert meant("deutsch", {"de": "Deutsch", "7": "Deutsch"}) == "7"
