import discord
import pytest
from simcord import interactions

from bot.languages import CommandTranslator
from games.packs import load_pack
from games.taboo.cards import load_deck
from simulators.night import buttons, text
from simulators.taboo_night import TabooNight
from storage.server_settings import ServerSettings, load_settings, save_changes
from translations import in_language, languages, tr


@pytest.fixture
def audited():
    return False


@pytest.mark.parametrize(("locale", "language"), [("it", "it"), ("ja", "en"), ("en-GB", "en")])
async def test_a_new_server_starts_in_its_discord_locale(night, locale, language):
    guild = night.env.create_guild("Nuovo", preferred_locale=locale)
    await night.env.settle()
    assert (await night.bot.servers.get(guild.id)).language == language


async def test_a_server_that_has_played_or_chosen_keeps_its_language(night):
    chosen = night.env.create_guild("Chosen")
    await save_changes(night.bot.database, chosen.id, ServerSettings(chatty=False))
    await night.open()
    for guild in (night.guild, chosen):
        await night.bot.servers.adopt_locale(guild.id, "it")
        assert (await load_settings(night.bot.database, guild.id)).language == "en"


async def move_to(night, language):
    await save_changes(night.bot.database, night.guild.id, ServerSettings(language=language))
    await night.bot.servers.reload(night.guild.id)


def label(language, english):
    with in_language(language):
        return tr(english, context="button")


@pytest.mark.parametrize("language", languages()[1:])
async def test_codenames_is_in_the_servers_language_and_the_key_in_its_readers(night, language):
    await move_to(night, language)
    await night.open()
    await night.alice.click(night.lobby, label=label(language, "Start"))
    assert buttons(night.board).keys() >= {word.upper() for word in night.view.words}
    assert {*night.view.words} <= {*load_pack(language).words}
    assert "Agents left" not in text(night.board)
    assert "spymaster" in text(await night.alice.slash(night.channel, "codenames key"))


@pytest.mark.parametrize("roster", [None])
@pytest.mark.parametrize("language", languages()[1:])
async def test_the_built_in_ai_guesses_taboo_in_each_language(night, language):
    await move_to(night, language)
    taboo = TabooNight(night)
    await taboo.open("taboo", difficulty="easy", category="animals")
    await taboo.alice.click(taboo.lobby, label=label(language, "Start"))
    await taboo.alice.click(taboo.board, label=label(language, "Start my turn"))
    card = taboo.card
    assert card in load_deck(language)
    await taboo.clue(". ".join(card.hints)[-150:])
    await taboo.wait_until(lambda: taboo.view.plays, step=5)
    assert taboo.view.plays[0].result == "guessed"


@pytest.mark.parametrize("roster", [None])
async def test_the_daily_board_has_the_servers_words(night):
    await move_to(night, "de")
    shown = buttons((await night.open(mode="daily")).response)
    assert len({word.upper() for word in load_pack("de").words} & shown.keys()) >= 20


async def test_a_private_reply_is_in_its_readers_language(night, monkeypatch):
    usual = interactions.base_payload

    def from_brazil(*arguments, **details):
        record, payload = usual(*arguments, **details)
        return record, payload | {"locale": "pt-BR"}

    monkeypatch.setattr(interactions, "base_payload", from_brazil)
    await night.open()
    assert "Start" in buttons(night.lobby)
    assert "assassino" in text(await night.alice.slash(night.channel, "help")).lower()


async def test_commands_keep_their_names_and_have_translated_descriptions(night):
    tree = night.bot.tree
    for command in tree.get_commands():
        sent = await command.get_translated_payload(tree, CommandTranslator())
        assert not sent["name_localizations"]
        assert sent["description_localizations"].keys() == {
            locale.value for locale in discord.Locale if locale.value[:2] in languages()[1:]
        }
