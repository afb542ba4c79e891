import json
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from importer import documents, import_pack
from importer.documents import FileRefused

WORDS = ["café", "New York", "Washington, D.C.", "rock 'n' roll", "1984", "piñata", "ice", "bat"]
SIMPLE = [word for word in WORDS if "," not in word]
CARDS = {
    "café": ["coffee", "cup", "bar"],
    "ice cream": ["cold", "cone", "sweet", "scoop"],
    "word": ["letter", "say", "spell"],
}
ROWS = [[target, *taboo] for target, taboo in CARDS.items()]


def workbook(*sheets):
    book, file = openpyxl.Workbook(), BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def table(rows, delimiter=","):
    return "\r\n".join(delimiter.join(map(str, row)) for row in rows)


def read(document, game="codenames", language=""):
    data = document if isinstance(document, bytes) else document.encode()
    return import_pack(data, game, language)


@pytest.mark.parametrize(
    "document",
    [
        "\n".join(WORDS),
        "\n\n".join(f"  {word}\u00a0" for word in WORDS),
        "\r".join(WORDS),
        *("\r\n".join(WORDS).encode(codec) for codec in ("utf-8-sig", "utf-16", "cp1252")),
        "\n".join(WORDS).replace("é", "e\u0301"),
        "\n".join(f'"{word}",,' for word in WORDS),
        "\n".join(f"{number}. {word}" for number, word in enumerate(WORDS)),
        ", ".join(f'"{word}"' for word in WORDS),
        "; ".join(WORDS),
        table([["id", "mot"], *enumerate(WORDS)], ";"),
        "\n".join(f"- {word}" for word in ["", *WORDS, ""]),
        json.dumps(WORDS),
        f"```json\n// ours\n{json.dumps(WORDS)}\n```",
        json.dumps({"Party": WORDS}),
        json.dumps({"words": WORDS, "tags": ["fun"]}),
        "My party words\n" + "\n".join(f"- {word}" for word in WORDS),
        table([["topic", "word", "level"], *(["misc", word, "easy"] for word in WORDS)], ";"),
        json.dumps({"description": "Ours", "list": WORDS}),
        workbook([["Word"], *([word] for word in WORDS)]),
        workbook([["Word", "Topic"], *([word, "misc"] for word in WORDS)]),
    ],
    ids=range(22),
)
def test_every_way_of_saving_a_list_gives_the_same_words(document):
    assert read(document).entries == WORDS


@pytest.mark.parametrize(
    "document", [",".join(SIMPLE), ", ".join(SIMPLE) + ";", table([SIMPLE[:4], SIMPLE[4:]], ", ")]
)
def test_commas_separate_words(document):
    assert read(document).entries == SIMPLE


def test_other_scripts_are_kept_as_written():
    words = ["水", "火", "น้ำ", "นำ", "می\u200cروم", "İzmir", "ılık", "ilik", "papa", "papà", "🍕"]
    assert read("\n".join(words)).entries == words
    assert read("水，火、山".encode("utf-16")).entries == ["水", "火", "山"]


def test_whatever_is_dropped_comes_with_its_reason():
    imported = read("\n".join(["Cat", "CAT", "İzmir", "izmir", "x" * 41, "???", "a\x07b"]))
    assert imported.entries == ["Cat", "İzmir"]
    reasons = [str(reason).split()[-1] for _, reason in imported.dropped]
    assert reasons == ["repeat", "repeat", "characters", "letters", "character"]


@pytest.mark.parametrize(
    "document",
    [
        "\n".join(f"{target}: {', '.join(taboo)}" for target, taboo in CARDS.items()),
        table(ROWS),
        table(ROWS, ";").encode("cp1252"),
        table(ROWS, "\t").encode("utf-16"),
        table([["Sana", "Kielletty 1", "Kielletty 2", "Kielletty 3"], *ROWS], ";"),
        table([["Sana", "Kielletyt"], *ROWS]),
        table([["Palabra", "Primera", "Segunda", "Tercera"], *ROWS]),
        table([["My deck"], [], ["word", "taboo words"], *ROWS]),
        table([["№", "α", "β", "γ", "δ"], *([n, *row] for n, row in enumerate(ROWS))]),
        table([n, *row] for n, row in enumerate(ROWS, 1)),
        table([["kind", "term", "t1", "t2", "t3", "t4"], *(["misc", *row] for row in ROWS)]),
        table([target, f'"{", ".join(taboo)}"'] for target, taboo in CARDS.items()),
        workbook([[None, "Parola", "Tabù 1", "Tabù 2"], *([None, *row] for row in ROWS)]),
        json.dumps(CARDS),
        table([["ref", "word", "t1", "t2"], *([f"c0{n}", *row] for n, row in enumerate(ROWS))]),
        json.dumps({"meta": {"by": "me"}, "all": [{"a": t, "b": w} for t, w in CARDS.items()]}),
        json.dumps({n: {"word": t, "taboo": w} for n, (t, w) in enumerate(CARDS.items())}),
        json.dumps([{"id": n, "mot": t, "interdits": w} for n, (t, w) in enumerate(CARDS.items())]),
        json.dumps({"v": 1, "cards": [{"x": w, "k": "a", "y": t} for t, w in CARDS.items()]}),
    ],
    ids=range(19),
)
def test_every_way_of_saving_a_deck_gives_the_same_cards(document):
    entries = read(document, "taboo").entries
    assert entries == [{"target": target, "taboo": taboo} for target, taboo in CARDS.items()]


@pytest.mark.parametrize(
    "first", ["eden,forbidden,garden,apple", "war,world war 1,world war 2,army,gun,peace"]
)
def test_a_first_card_is_not_taken_for_a_header(first):
    cards = read(f"{first}\n{table(ROWS)}", "taboo").entries
    assert [[card["target"], *card["taboo"]] for card in cards] == [first.split(","), *ROWS]


def test_a_first_word_is_not_taken_for_a_header():
    assert len(read("term, apple, pear\ndog, cat, owl\nsun, sea, sky").entries) == 9


def test_a_repeated_json_key_is_reported():
    imported = read('{"cat": ["pet"], "cat": ["meow"], "dog": []}', "taboo")
    assert len(imported.entries) == 1 and len(imported.dropped) == 2


def with_rows(xml):
    file = BytesIO()
    with ZipFile(BytesIO(workbook([["a"]]))) as book, ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name in book.namelist():
            part = book.read(name).decode().replace("</sheetData>", f"{xml}</sheetData>")
            archive.writestr(name, part)
    return file.getvalue()


def bomb():
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 21 * 2**20)
    return file.getvalue()


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (b"", "no usable"),
        (b"a\n" * 2**20 + b"a", "2 MB"),
        ("\n".join(f"w{n}" for n in range(20_001)), "20,000"),
        (bomb(), "unpacks"),
        (b"PK\x03\x04junk", "damaged"),
        (b"\x89PNG\0\0", "not text"),
        ("kočka\nřeka\nměsto\nkůň".encode("cp1250"), "garbled.*cs"),
        ("Lennon, John\nStarr, Ringo", "one entry or several"),
        ('["a", "b"', "valid JSON"),
        ("[" * 100_000, "valid JSON"),
        (json.dumps({"name": "x", "tags": ["a"], "ours": ["b"]}), "tags, ours"),
        ("ışık\nkuş".encode("cp1254"), "UTF-8"),
        ("['a', 'b']", "double quotes"),
        (workbook([["a"]], [["b"]]), "several sheets"),
        ("[" + '{"a":[' * 300 + "]}" * 300 + "]", "only words"),
        ('{"\\ud800": ["a"], "b": ["c"], "d": 1}', r"lists \(\?, b\)"),
        ("a" + ",a" * 1_000_000, "1,000,000 cells"),
        (with_rows('<row r="4000000000"/>'), "1,000,000 cells"),
        (with_rows(f'<row><c t="str"><v>{"a" * 5_000_001}</v></c></row>'), "5,000,000 characters"),
    ],
    ids=range(19),
)
def test_a_refusal_names_its_cause(document, cause):
    with pytest.raises(FileRefused, match=cause):
        read(document)


def test_a_workbook_is_given_up_when_its_time_is_spent(monkeypatch):
    monkeypatch.setattr(documents, "WORKBOOK_SECONDS", 1)
    with pytest.raises(FileRefused, match="too much time or memory"):
        read(with_rows(f"<row>{'<c/>' * 2_000_000}</row>"))


def test_a_broken_installation_is_not_blamed_on_the_workbook(monkeypatch, tmp_path):
    (tmp_path / "openpyxl.py").write_text("raise ImportError('half installed')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(RuntimeError, match="half installed"):
        read(workbook([["cat"], ["dog"]]))


def test_a_blank_row_counts_as_one_cell(monkeypatch):
    monkeypatch.setattr(documents, "MAX_CELLS", 20)
    rows = documents.split_rows("cat,pet\n" + ",,,,\n" * 10 + "dog,bark", ",")
    assert (rows[0], rows[11]) == (["cat", "pet"], ["dog", "bark"])


def test_long_numbered_headings_are_a_header():
    titles = [f"Enter a word the cluer is not allowed to say - {n}" for n in (1, 2)]
    rows = [["Date", "Word", *titles], ["2026-01-01", "cat", "pet", "fur"]]
    assert read(table(rows), "taboo").entries == [{"target": "cat", "taboo": ["pet", "fur"]}]
    backwards = table(row[::-1] for row in rows)
    assert read(backwards, "taboo").entries == [{"target": "cat", "taboo": ["fur", "pet"]}]


def test_a_deck_that_is_nested_without_end_is_refused():
    with pytest.raises(FileRefused, match="JSON"):
        read('{"a":' * 700 + "1" + "}" * 700, "taboo")


@pytest.mark.parametrize(
    "awkward",
    [
        "a" + " " * 1_000_000 + "b",
        "a" + "\u0315\u0316" * 400_000 + ": b",
        "word," + ("-" * 100_000 + "a,") * 15,
    ],
    ids=range(3),
)
def test_a_long_run_does_not_keep_the_rest_from_being_read(awkward):
    """In quadratic time, none of these would end."""
    mark = "," if "," in awkward else ":"
    imported = read(f"{awkward}\ncat{mark} pet\ndog{mark} bark", "taboo")
    assert [card["target"] for card in imported.entries] == ["cat", "dog"]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner),
)
SCRAPS = st.lists(st.sampled_from([*',;:"\n\t 1[{', "a", "b1", "taboo", "word", "\u200b"]))


@given(st.binary() | SCRAPS.map("".join) | JSON.map(json.dumps))
@pytest.mark.parametrize("game", ["codenames", "taboo"])
def test_any_file_imports_or_is_refused_and_a_download_imports_unchanged(game, document):
    try:
        entries = read(document, game, "en").entries
    except FileRefused:
        return
    assert read(json.dumps(entries), game, "en").entries == entries
