"""What `benchmarks.fuzz` feeds each parser: awkward inputs, and samples to mutate."""

import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from io import BytesIO
from random import Random
from typing import NamedTuple
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import openpyxl

from arena.plan_files.ready_made import ready_made
from games.packs import load_pack
from games.taboo.cards import load_deck
from players.llm.replies import MAX_REPLY_LENGTH

MB = 2**20
PACK_LIMIT, SHEET_LIMIT, TOML_LIMIT = 2 * MB, 10 * MB, 100_000
BOARD = ("bank", "ray", "flute", "pin")
MARKS = "\u0315\u0316"
"""Out of order, so that normalising a run of them is an insertion sort."""
SCRAPS = [
    *(text.encode() for text in (*" \t\n\r\0,;|:\"'[]{}<>-.#=$\\19é", MARKS, "\ufdfa", "\u200b")),
    *(b"\xff", b"\\ud800", b"1e999", b"-1", b"9" * 30, b"NaN", b"null", b"true", b"[]", b"{}"),
    *(b'{"a":', b"a.", b"word", b"taboo", b"</think>", b"&#0;"),
]
SHEET_PART, STRINGS_PART = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"
Maker = Callable[[], str | bytes]


class Corpus(NamedTuple):
    """The inputs for one reader."""

    samples: Sequence[bytes]
    limit: int
    awkward: Sequence[Maker]

    def input(self, number: int, rng: Random) -> bytes:
        if number < len(self.awkward):
            return _encoded(self.awkward[number]())
        sample = rng.choice(self.samples)
        if not sample.startswith(b"PK") or rng.random() < 0.1:
            return _mutated(sample, self.limit, rng)
        parts = _unzipped(sample)
        name = rng.choice([*parts, *[SHEET_PART] * len(parts)])
        return _zipped(parts | {name: _mutated(parts[name], self.limit, rng)})


def words() -> Corpus:
    pack = load_pack("it").words[:40]
    texts = [
        *("\n".join(pack), ", ".join(pack), json.dumps(pack), json.dumps({"a": "b", "c": pack})),
        "\n".join(f"{number}. {word}" for number, word in enumerate(pack)),
        _csv([("id", "word", "topic"), *((n, word, "x") for n, word in enumerate(pack))]),
    ]
    return _corpus([*texts, texts[0].encode("utf-16")], PACK_LIMIT, _awkward_packs())


def deck() -> Corpus:
    cards = {card.target: card.taboo for card in load_deck("it")[:12]}
    texts = [
        "\n".join(f"{target}: {', '.join(taboo)}" for target, taboo in cards.items()),
        *(_csv(_card_rows()), _csv(_card_rows()[1:]).replace(",", ";").encode("cp1252")),
        json.dumps(cards),
        json.dumps({"cards": [{"a": target, "b": taboo} for target, taboo in cards.items()]}),
    ]
    return _corpus(texts, PACK_LIMIT, _awkward_packs())


def words_workbook() -> Corpus:
    sample = _workbook([word] for word in load_pack("en").words[:40])
    cells = partial(_edited, sample, SHEET_PART, "<sheetData>.*</sheetData>")
    rows = lambda xml: cells(f"<sheetData>{xml}</sheetData>")  # noqa: E731
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    sheets = "".join(f'<sheet name="{n}" sheetId="{n}" r:id="rId1"/>' for n in range(5000))
    awkward: list[Maker] = [
        lambda: rows(" " * 21 * MB),
        lambda: rows('<row r="4000000000"><c r="ZZZ4000000000"><v>1</v></c></row>'),
        lambda: rows('<row><c r="XFD1"><v>1</v></c></row>' * 100),
        lambda: rows(f"<row>{'<c/>' * 4 * MB}</row>"),
        lambda: rows("<a>" * 200_000 + "</a>" * 200_000),
        lambda: rows(f"<row><c><v>{'9' * MB}</v></c></row>"),
        lambda: _edited(sample, SHEET_PART, 'ref="[^"]*"', 'ref="A1:XFD1048576"'),
        lambda: _edited(sample, SHEET_PART, "^", f'<!DOCTYPE a [<!ENTITY e0 "a">{entities}]>'),
        lambda: _edited(rows('<row r="999999"/>'), "xl/workbook.xml", "<sheet .*?/>", sheets),
        lambda: _with_string(rows('<row><c t="s"><v>0</v></c></row>' * 20_000), "a " * 4 * MB),
        lambda: _with_string(rows('<row><c t="s"><v>0</v></c></row>'), MARKS * 200_000),
        lambda: _understated(sample, ZIP_BZIP2),
        lambda: _understated(sample, ZIP_DEFLATED),
    ]
    return _corpus([sample], MB, awkward)


def deck_workbook() -> Corpus:
    pack, rng = load_pack("en").words, Random(0)
    largest = lambda: _workbook([f"a{n}b", *rng.sample(pack, 12)] for n in range(19_999))  # noqa: E731
    return _corpus([_workbook(_card_rows())], MB, [largest])


def toml_plan() -> Corpus:
    plan = 'game = "codenames"\nteams = [{}]\n'
    crowd = ", ".join(f'{{name = "{n}"}}' for n in range(100))
    models = json.dumps([f"m{n}" for n in range(24)])
    awkward: list[Maker] = [
        *(
            partial(_filled, plan + head, run, tail, size)
            for size in (TOML_LIMIT, SHEET_LIMIT)
            for head, run, tail in (("", "a.", "b = 1"), ("a = ", "[", ""), ("seed = 0x", "f", ""))
        ),
        lambda: plan + "".join(f"k{n}{'.a' * 190} = 1\n" for n in range(250)),
        lambda: f"{plan}games = 0x{'f' * 5000}",
        lambda: f"{plan}games = {'8' * 5000}",
        lambda: f'game = "codenames"\ngames = 1000000\nteams = [{crowd}]',
        lambda: f'game = "codenames"\ngames = 202\nteams = [{crowd}]',
        lambda: f'game = "taboo"\nmodels = {models}\nteams = [{{players = ["$a", "$b", "$c"]}}]',
        partial(_filled, plan, "\n", "", SHEET_LIMIT + 1),
    ]
    return _corpus(ready_made().values(), TOML_LIMIT, awkward)


def sheet() -> Corpus:
    head = "red_team,blue_team,winner,reason\n"
    awkward: list[Maker] = [
        partial(_filled, head, "\ufdfa" * 400 + ",b,red,cards\n", "", SHEET_LIMIT),
        *(
            partial(_filled, head, run, "", SHEET_LIMIT)
            for run in ("\n", ",", "a\n", "a,b,red,cards\n", f"a{MARKS * 60_000},b,red,cards\n")
        ),
        partial(_filled, "red_team,", "id,", "\n" + "a\n" * 20_000, SHEET_LIMIT),
        lambda: head + "a,b,red,cards\n" * 50_000,
        lambda: head + "".join(f"a{n},b{n},red,cards\n" for n in range(10_000)),
        partial(_filled, head, "\n", "", SHEET_LIMIT + 1),
    ]
    return _corpus(map(_csv, _SHEETS), SHEET_LIMIT, awkward)


def sheet_workbook(published: Sequence[bytes]) -> Corpus:
    return _corpus([*map(_workbook, _SHEETS), *published], MB, [])


def redblue_lines() -> Corpus:
    def line(pair: object, rounds: int) -> str:
        return (
            json.dumps({"pair": str(pair), "first": "RB" * rounds, "second": "RB" * rounds}) + "\n"
        )

    awkward: list[Maker] = [
        *(
            partial(_filled, "", run, "", SHEET_LIMIT)
            for run in (line(1, 50), line(1, 1), "[", "\n")
        ),
        lambda: line(1, 50) * 5000,
        lambda: line(1, 5) * 50_000,
        lambda: "".join(line(n, 1) for n in range(10_000)),
    ]
    return _corpus([line("a", 15) + line("b", 15) + line("a", 4)], SHEET_LIMIT, awkward)


def reply() -> Corpus:
    vote = {"word": "bank", "confidence": 7, "reason": "Water.", "why": "Water."}
    answers = [
        {"reasoning": "Wet.", "clues": [{"clue": "river", "targets": ["bank"]}]},
        {"message": "A river.", "votes": [vote], "changes": [vote], "go_on": True},
        {"votes": {"BANK": 7, "pin": -2.5}},
        {"clues": ["it has fur"], "guesses": ["cat"], "taboo": ["cheese"]},
        {"guesses": [vote]},
        {"reason": "A hunch.", "uphold": True, "colour": "Red"},
    ]
    texts = [json.dumps(answer) for answer in answers]
    runs = [
        *(("", run, "") for run in ("{", "{}", '{"a":', '{"a":[', '{"a":"', "<think>", "{\n")),
        *(('{"a":' * 150 + "[", run, "") for run in ("1,", "{},", "1e9,")),
        ('{"colour":', "[", ""),
        ('{"votes":{"bank":', "9", "}}"),
        ('{"votes":[', "0,", "0]}"),
        ('{"votes":{"a', MARKS, '":1}}'),
        ('{"clues":[{"clue":"a","targets":["a', MARKS, '"]}]}'),
        ('{"clues":[', f'"{"a b c " * 49}{load_deck("en")[0].target}",', '"?"]}'),
    ]
    awkward: list[Maker] = [
        *(partial(_filled, *run, MAX_REPLY_LENGTH) for run in runs),
        lambda: '{"votes":{"a' + MARKS * 24_900 + '":1}}',
        lambda: '{"reason":"a","colour":' + "[" * 950 + "]" * 950 + "}",
        lambda: '{"votes":{"bank":' + "9" * 400 + "}}",
        lambda: " " * (MAX_REPLY_LENGTH + 1),
    ]
    return _corpus(
        [*texts, f"<think>{texts[0]}</think>```json\n{texts[1]}```"], MAX_REPLY_LENGTH, awkward
    )


_SHEETS = (
    [("red_model", "blue_agents", "blue_cot", "rg2"), ("a", 3, "yes", "b"), ("b", 1, "no", "")],
    [("game", "team", "player_1", "player_2"), ("redblue", "ours", "a", "b")],
    [
        ("red model", "blue model", "winner", "reason", "red turns", "red avg words guessed"),
        ("a", "b", "RED", "cards finished", 4, 1.5),
        ("b", "a", "BLUE", "killer word selected", 0, ""),
    ],
)


def _awkward_packs() -> list[Maker]:
    runs = [
        *(("a", run, "b") for run in (" ", MARKS, ",", "\n", '"', ",a", "\na,b")),
        *(("[", run, "1]") for run in ("[", '{"a":', "1,", "[],", '{"a":"b"},', "9")),
        ("word,", "-" * 100_000 + "a,", "\na,b"),
        ("word,taboo,", "a,", "\n" + "a,b\n" * 19_000),
    ]
    titles = [f"a{n}x" for n in range(100_000)]
    return [
        *(partial(_filled, *run, PACK_LIMIT) for run in runs),
        partial(_filled, "", "\n", "", PACK_LIMIT + 1),
        lambda: "[" + '{"a":[' * 450 + "]}" * 450 + "]",
        lambda: '{"a":' * 900 + "1" + "}" * 900,
        lambda: json.dumps([dict.fromkeys(titles, "a")]),
        lambda: json.dumps([dict.fromkeys(titles[:60_000], "a")] * 2),
        lambda: _csv([["word", *["t1", "t2"] * 60_000, *titles[:60_000]], *[["a", "b"]] * 19_000]),
        lambda: _csv([["word", "t1", "t2"], *[["a", "b"]] * 19_000, [*["a"] * 900_000]]),
        lambda: '{"\\ud800": ["a"], "b": ["c"], "d": 1}',
        lambda: '[{"\\ud800": "a", "b": "c"}]',
        lambda: "\n".join(f"a{n}b: c, d" for n in range(20_000)),
        lambda: "\n".join(f"a{n}b: c, d" for n in range(20_001)),
    ]


def _mutated(data: bytes, limit: int, rng: Random) -> bytes:
    for _ in range(rng.choice((1, 1, 2, 5))):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice((0, 0, 1, 1, 4, 30))
        origin = rng.randrange(len(data) + 1)
        own = data[origin : origin + rng.randint(1, 40)]
        scrap = rng.choice((b"", rng.randbytes(1), own, own, *rng.sample(SCRAPS, 4)))
        data = data[:start] + scrap + data[end:]
    if rng.random() < 0.05:
        run, at = rng.choice((own or b" ", rng.choice(SCRAPS))), rng.randrange(len(data) + 1)
        room = rng.choice((5000, min(limit, 100_000), limit)) - len(data)
        data = data[:at] + run * (room // len(run)) + data[at:]
    return data


def _filled(head: str, run: str, tail: str, size: int) -> str:
    """As many bytes as fit in `size`."""
    return head + run * ((size - len((head + tail).encode())) // len(run.encode())) + tail


def _corpus(samples: Iterable[str | bytes], limit: int, awkward: Sequence[Maker]) -> Corpus:
    return Corpus(list(map(_encoded, samples)), limit, awkward)


def _encoded(data: str | bytes) -> bytes:
    return data.encode() if isinstance(data, str) else data


def _card_rows() -> list[Sequence[str]]:
    cards = ((card.target, *card.taboo) for card in load_deck("it")[:12])
    return [("word", *(f"taboo {n}" for n in range(1, 6))), *cards]


def _csv(rows: Iterable[Iterable[object]]) -> str:
    return "\n".join(",".join(map(str, row)) for row in rows)


def _workbook(rows: Iterable[Sequence[object]]) -> bytes:
    book, saved = openpyxl.Workbook(), BytesIO()
    for row in rows:
        book.worksheets[0].append(row)
    book.save(saved)
    # Without the time of saving, so that a seed gives the same input again.
    return _edited(saved.getvalue(), "docProps/core.xml", "<dcterms.*</dcterms:modified>", "")


def _unzipped(book: bytes) -> dict[str, bytes]:
    with ZipFile(BytesIO(book)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _zipped(parts: Mapping[str, bytes]) -> bytes:
    saved = BytesIO()
    with ZipFile(saved, "w", ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            with archive.open(name, "w") as part:
                part.write(data)
    return saved.getvalue()


def _edited(book: bytes, part: str, pattern: str, xml: str) -> bytes:
    parts = _unzipped(book)
    edited, found = re.subn(pattern.encode(), lambda _: xml.encode(), parts[part], count=1)
    assert found
    return _zipped(parts | {part: edited})


def _with_string(book: bytes, text: str) -> bytes:
    """With `text` as its first shared string."""
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = f'<Override PartName="/{STRINGS_PART}" ContentType="{kind}"/></Types>'
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    strings = f'<sst xmlns="{space}"><si><t>{text}</t></si></sst>'.encode()
    parts = _unzipped(_edited(book, "[Content_Types].xml", "</Types>", listed))
    return _zipped(parts | {STRINGS_PART: strings})


def _understated(book: bytes, method: int) -> bytes:
    """One part unpacks to 700 MB, and claims 100 bytes."""
    parts, saved = _unzipped(book), BytesIO()
    del parts["xl/styles.xml"]
    saved.write(_zipped(parts))
    with ZipFile(saved, "a", method) as archive:
        with archive.open("xl/styles.xml", "w") as part:
            for _ in range(700):
                part.write(bytes(MB))
        archive.getinfo("xl/styles.xml").file_size = 100
    return saved.getvalue()
