"""Files as people type them: each is read as a person would read it, or refused with the cause."""

import json

import pytest

from games.taboo.buzzer import buzz
from games.taboo.cards import load_deck
from importer import import_pack
from importer.documents import FileRefused

CARDS = {"lemon": ["sour", "yellow", "fruit"], "ice cream": ["cold", "cone", "sweet"]}
CARDS["x-ray"] = ["bone", "doctor", "scan"]
WORDS = ["lemon", "ice cream", "x-ray", "violin", "rocket", "tiger"]


def deck(form, joiner=", "):
    cards = enumerate(CARDS.items(), 1)
    return "\n".join(form.format(t, joiner.join(words), n=n) for n, (t, words) in cards)


def objects(make):
    return json.dumps([make(target, words) for target, words in CARDS.items()])


def numbered(stem, words):
    return {f"{stem}{n}": word for n, word in enumerate(words, 1)}


def listing(form, words=WORDS):
    return "\n".join(form.format(word, n=n) for n, word in enumerate(words, 1))


def read(text, game):
    return import_pack(text.encode(), game, "en").entries


@pytest.mark.parametrize(
    "text",
    [
        *(deck(f"{{}}{mark}{{}}") for mark in (" - ", " – ", "—", " -- ", " = ", " -> ", " → ")),
        *(deck("{}: {}", joiner) for joiner in ("/", " / ", "-", " - ", " · ", " | ")),
        *(deck(form) for form in ("{} ({})", "{}({}).", "{}: {},", "{},{},,")),
        *(deck(form) for form in ("- **{}**: {}", "**{}:** {}", "*{}* - {}", "`{}`: _{}_")),
        *(deck(form) for form in ("{n}. {} - {}", "{n}) {} ({})", "• {}: {}.", "- [ ] {}: {}")),
        deck("{} - {}", " - "),
        deck("{} - {}", "/"),
        deck("{} ({})", "/"),
        deck("{}|{}", ":"),
        "name: Ours\nauthor: Sam\ncards:\n" + deck("  {}: {}"),
        deck("- {}: {}").replace("yellow, ", "yellow,\n  "),
        deck("{},{}\n") * 2,
        "word,taboo\n" + deck("{},{}", "|"),
        "sana,kielletty,kielletty,kielletty\n" + deck("{},{}"),
        objects(
            lambda t, w: {"word": t, **{f"taboo_{x}": y for x, y in zip("abc", w, strict=True)}}
        ),
        deck("{},{}", "/"),
        deck("{}\t{}", "-"),
        deck("{}: {}\n"),
        "# Ours\n\n## Food: the easy ones\n" + deck("- **{}**: {}"),
        "Ours\n====\n**Food**\n" + deck("{}: {}") + "\n---",
        "Word - Taboo words\n" + deck("{} - {}"),
        "| Word | Taboo |\n|:--|---|\n" + deck("| **{}** | {} |"),
        "| Carta | Evita | Anche | Pure |\n|---|---|---|---|\n" + deck("| {} | {} |", " | "),
        "lemon: sour/yellow/fruit\nice cream - cold, cone, and sweet\nx-ray (bone; doctor; scan)",
        "word,taboo,category\n" + deck("{},{},misc", "/"),
        objects(lambda t, w: {"word": t, **numbered("taboo", w)}),
        objects(lambda t, w: {"id": len(t), "mot": t, **numbered("non_", w), "level": "easy"}),
        objects(lambda t, w: {"word": t, **numbered("word", w), "word4": None}),
        objects(lambda t, w: {"word": t, "taboo": ", ".join(w), "note": "short, easy"}),
        objects(lambda t, w: {"card": t, "avoid": ", ".join(w)}),
        objects(lambda t, w: {"word": t, "taboo": "/".join(w)}),
        objects(lambda t, w: {"taboo_word": t, "forbidden": w}),
        objects(lambda t, w: {t: w}),
        objects(lambda t, w: numbered("word", [t, *w])),
        objects(lambda t, w: [t, *w]),
        json.dumps({"deck": {"name": "Ours", "cards": CARDS}}),
        json.dumps({"name": "Ours", **CARDS}),
    ],
)
def test_a_deck_is_read(text):
    assert read(text, "taboo") == [{"target": t, "taboo": words} for t, words in CARDS.items()]


@pytest.mark.parametrize(
    "card",
    [
        ("email", "inbox", "@", "send"),
        ("minus", "less", "-", "plus"),
        ("Mercury (planet)", "hot", "sun"),
        ("Star Wars: A New Hope", "jedi", "force"),
        ("noon", "12:00", "lunch"),
        ("rock", "AC/DC", "t-shirt"),
        ("wife", "mother-in-law", "ring"),
    ],
)
@pytest.mark.parametrize("mark", [": ", " - ", ","])
def test_marks_that_belong_to_a_card_stay(card, mark):
    text = f"{card[0]}{mark}{', '.join(card[1:])}\n" + deck(f"{{}}{mark}{{}}")
    assert read(text, "taboo")[0] == {"target": card[0], "taboo": list(card[1:])}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (deck("{}: {}", " "), r"'lemon', 'taboo': \['sour yellow fruit'\]"),
        (deck("{}: {}", " & "), "first was read as .*lemon"),
        (deck("{} - don't say: {}"), "stray"),
        (deck("Food: {}: {}"), "stray"),
        *(
            (deck(f"{{}}{mark}{{}}"), "target ends")
            for mark in (" ", "-", " -", "- ", " ~ ", " / ")
        ),
        *((deck(form), "target ends") for form in ("{} <{}>", "{} [{}]", "**{}** {}", "{}... {}")),
        *((deck(form), "stray") for form in ("{}: [{}]", "{}: ({})")),
        (deck('{}: "{}"', '", "'), "stray"),
        (deck("{}: {}", " + "), "one long taboo word"),
        (deck("{}/{}", "/"), "no taboo words"),
        ("lemon: a sour, yellow fruit\nviolin: a small, wooden instrument", "a sentence"),
        (deck("{}: {}").replace("yellow, ", "yellow,\n"), "not a whole card: 'fruit'"),
        (deck("{}: {}").replace("cold, ", "cold\n"), "not a whole card: 'cone, sweet'"),
        ("lemon: sour,\nyellow, fruit\nviolin: bow,\nstring, music", "not a whole card"),
        (deck("{},{},easy"), "categories"),
        (deck("{},{},-"), "last column"),
        (deck("# {}\n{}\n"), "above"),
        (objects(lambda t, w: {"word": t, "taboo": [", ".join(w)]}), "stray comma"),
        (objects(lambda t, w: {"card": t, "avoid": "; ".join(w)}), "Which field"),
        (objects(lambda t, w: {t: ", ".join(w)}), "Which field"),
        (objects(lambda t, w: [t, w]), "no taboo words"),
        (json.dumps({t: {"taboo": w, "topic": "misc"} for t, w in CARDS.items()}), "categories"),
        (deck("{},{}", ";"), "stray"),
        (deck('{},"{}",misc'), "categories"),
        (deck("<li>{}: {}</li>"), "stray"),
        (str(CARDS), "stray|no usable"),
        (deck("{}: {} (easy)"), "stray"),
        ("word: lemon\ntaboo: sour, yellow", "Field names"),
        (objects(lambda t, w: {"word": t, "description": "A sour, yellow fruit"}), "a sentence"),
        ("lemon,violin,rocket\nsour,bow,space\nyellow,string,launch", "down columns"),
        ("word,cat,dog\ntaboo1,pet,bark\ntaboo2,fur,paw", "down columns"),
        ("CAT,DOG,OWL\npet,bark,bird\nfur,paw,hoot", "down columns"),
        (deck("- word: {}\n  taboo: [{}]"), "Field names or categories"),
        (deck("Word: {}\nTaboo: {}\n"), "Field names or categories"),
        (deck("misc,{},{}"), "Field names or categories"),
        ("\n".join(f"{t},{w}" for t in CARDS for w in CARDS[t]), "Field names or categories"),
        (deck("{}:\n  - {}", "\n  - "), "no usable"),
        (deck("## {}\n{}\n", "\n"), "no taboo words"),
        (deck("## {}\n{}\n"), "above"),
        (deck("{}\n{}\n"), "above"),
        ("cat,dog,owl\npet,bark,bird\nfur,paw,hoot\nmeow,wag,wise\n\n" * 2, "down columns"),
        ("\n".join(",".join(a + b for a in "abcdefghi") for b in "uvwxyz"), "down columns"),
    ],
)
def test_a_deck_is_refused(text, cause):
    with pytest.raises(FileRefused, match=cause):
        read(text, "taboo")


@pytest.mark.parametrize(
    "text",
    [
        *map(listing, ("**{}**", "- **{}**", "* _{}_", "`{}`", "> {}", "- [x] {}", "+ {}", "•{}")),
        *map(listing, ("{n}.{}", "{n}) {}", "{n}\t{}", "{},", '"{}",', "“{}”")),
        *(
            f"{title}\n{listing('{}', WORDS[:3])}\n\n{title}\n{listing('{}', WORDS[3:])}"
            for title in ("## Food", "**Food**", "Food:", "[Food]", "--- Food ---", "Food\n----")
        ),
        "word,topic\n" + listing("{},misc"),
        "word\n" + listing("{}"),
        ", ".join(WORDS) + ".",
        "name: Ours\nwords:\n" + listing("  - {}"),
        f"## Food\n{', '.join(WORDS[:3])}\n## Other\n{', '.join(WORDS[3:])}",
        f"Food\n{listing('- {}', WORDS[:2])}\nToys\n{listing('- {}', WORDS[2:])}",
    ],
)
def test_a_word_list_is_read(text):
    assert read(text, "codenames") == WORDS


@pytest.mark.parametrize(
    "text",
    [
        "name: Ours\nwords: |\n  lemon violin rocket\n  candle tiger",
        f"name: Ours\nwords: [{', '.join(WORDS)}]",
        f"const words = {json.dumps(WORDS)};",
        f"[{', '.join(WORDS)}]",
        "lemon violin rocket candle tiger",
        "lemon/violin/rocket",
        "lemon violin rocket\ncandle tiger owl",
        deck("**{}**: {}"),
        *map(listing, ("<li>{}</li>", "{} (noun)", "{}: a thing", "{} - a thing", "{n} {}")),
        *map(listing, ("- word: {}", "'{}',", "| {} |")),
        listing("{{{}}}"),
        deck("{}: {}"),
        deck("{} - {}"),
        deck("{} ({})"),
    ],
)
def test_a_word_list_is_refused(text):
    with pytest.raises(FileRefused, match=r"stray|YAML|run together"):
        read(text, "codenames")


@pytest.mark.parametrize(
    "text",
    [
        "| Word | Topic |\n|---|---|\n" + listing("| {} | misc |"),
        "Ours\nword,topic\n" + listing("{},misc"),
        listing("{},misc,easy"),
        "Animals,Food,Jobs\ndog,pizza,nurse\ncat,rice,pilot",
        "Animals\ndog\ncat\n\nFood\npizza\nrice",
    ],
)
def test_unmarked_categories_are_not_taken_for_words(text):
    with pytest.raises(FileRefused, match=r"categories|heading"):
        read(text, "codenames")


@pytest.mark.parametrize(
    "words",
    [
        ["AC/DC", "Mercury (planet)", "R2-D2"],
        ["Target", "Monsters, Inc.", '"Weird Al" Yankovic', "2001: A Space Odyssey"],
        ["break a leg", "hit the road", "once in a blue moon"],
    ],
)
def test_names_and_phrases_are_kept_as_written(words):
    assert read(listing("{}", words), "codenames") == words


@pytest.mark.parametrize("size", [1, 2, 5])
@pytest.mark.parametrize("language", ["en", "it"])
@pytest.mark.parametrize("mark", [": ", " - ", ", ", ";"])
def test_the_built_in_cards_pass_every_check(mark, language, size):
    cards = [{"target": card.target, "taboo": [*card.taboo[:size]]} for card in load_deck(language)]
    text = "\n".join(card["target"] + mark + ", ".join(card["taboo"]) for card in cards[:60])
    assert read(text, "taboo") == cards[:60]


def test_padding_is_not_taken_for_a_column_of_categories():
    rows = [f"{target},{','.join(words)}," for target, words in CARDS.items()]
    assert len(read("\n".join(["cat,pet,fur,paw,meow", *rows]), "taboo")) == 4


def test_a_symbol_as_a_taboo_word_buzzes_no_other_clue():
    (card,) = read("email,inbox,@,send", "taboo")
    assert buzz("a digital letter, of sorts", card["target"], card["taboo"], "en") is None


def test_groups_of_known_cards_are_not_taken_for_columns():
    rows = [",".join([card.target, *card.taboo[:3]]) for card in load_deck("en")[:8]]
    assert len(read("\n".join([*rows[:4], "", *rows[4:]]), "taboo")) == 8


def test_a_few_entries_may_hold_brackets_and_separators():
    words = [*WORDS, "AC/DC", "Mercury (planet)", "Alien: Romulus", "M*A*S*H", "snake_case_name"]
    words.append("1. FC Köln")
    assert read(listing("{}", words), "codenames") == words
