import pytest

from importer import import_pack
from importer.documents import FileRefused

EVERYDAY = {
    "es": "mesa pan sol luna mar coche playa calle niño mano fuego queso pollo vino cama tren",
    "de": "Hund Haus Brot Mond Auto Tür Berg Strand Kind Hand Käse Ball Bett Zug Wald Garten",
    "fr": "chat table pain lait lune mer porte fenêtre plage rue école main tête lit train",
    "it": "cane casa pane latte sole luna mare porta città mano caffè pollo vino letto treno",
    "pt": "cão casa água pão leite lua carro janela praia rua criança mão fogo queijo bola",
    "hu": "erdő tűz kutya felhő szőlő körte asztal ablak gyerek",
    "pl": "pies stół krzesło słońce księżyc książka góra ręka łóżko",
    "tr": "köpek kedi güneş kapı ağaç çiçek dağ şehir ayakkabı",
    "ru": "собака кошка ёлка стол вода хлеб молоко солнце рыба объявление",
    "el": "σκύλος γάτα σπίτι τραπέζι καρέκλα νερό",
    "ja": "ねこ いぬ さくら 電車 りんご",
}
CODE_PAGES = {"hu": "cp1250", "pl": "cp1250", "tr": "cp1254", "ru": "cp1251", "el": "cp1253"}
CODE_PAGES["ja"] = "cp932"


def saved(words, encoding="utf-8"):
    return "\r\n".join(words.split()).encode(encoding)


@pytest.mark.parametrize("language", EVERYDAY)
def test_everyday_words_give_their_language_away(language):
    assert import_pack(saved(EVERYDAY[language]), "codenames").language == language


@pytest.mark.parametrize(
    "words",
    [
        "Alice Priya Mohammed Sven Maria José Chen Fatima Giovanni Olga Kwame Yuki Diego Ingrid",
        "yeet rizz sus bruh simp bae noob pog yolo fomo skibidi delulu bussin npc",
        "Zelda Minecraft Fortnite Tetris Skyrim Valorant Terraria Roblox Pokémon Diablo Tekken",
        "Naruto Sasuke Goku Vegeta Luffy Totoro Mikasa Tanjiro Nezuko Saitama Kakashi",
        "piano viola soprano alto tempo opera allegro forte sonata aria solo concerto maestro",
        "café piñata jalapeño résumé naïve taco burrito salsa",
    ],
)
def test_names_slang_and_loanwords_stay_english(words):
    imported = import_pack(saved(words, "cp1252"), "codenames")
    assert (imported.language, imported.entries) == ("en", words.split())


def test_english_is_foreign_on_an_italian_server():
    data = saved("house table chair water bread window flower river beach street")
    assert import_pack(data, "codenames", usual="it").language == "en"


@pytest.mark.parametrize("language", EVERYDAY)
def test_a_file_from_excel_is_read_in_its_languages_code_page(language):
    data = saved(EVERYDAY[language], CODE_PAGES.get(language, "cp1252"))
    assert import_pack(data, "codenames", language).entries == EVERYDAY[language].split()


@pytest.mark.parametrize("language", EVERYDAY)
def test_with_no_language_it_is_read_right_or_refused(language):
    page = CODE_PAGES.get(language, "cp1252")
    data = saved(EVERYDAY[language], page)
    if page in ("cp1250", "cp1254", "cp932"):
        with pytest.raises(FileRefused, match=r"UTF-8|stray"):
            import_pack(data, "codenames")
    else:
        assert import_pack(data, "codenames").entries == EVERYDAY[language].split()
