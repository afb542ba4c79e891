"""`gamenight arena report`, and its statistics."""

import csv
import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from arena.reports.figures import Observation, differ, proportion
from games.core import Refused
from simulators.loopback_provider import OPENAI

HISTORY = """red model;blue model;winner;reason;red turns;blue turns;red cib;blue cib;\
red avg words to guess;blue avg words to guess;red avg words guessed;blue avg words guessed
ant;bee;RED;cards finished;4;3;1;0;2,5;1;2;1
bee;ant;BLUE;killer word selected;1;0;2;0;3;0;0;0
ant;bee;BLUE;cards finished;1;1;0;0;5;2;1;2
ant;bee;;;;;;;;;;
"""


def redblue_line(pair, colours):
    return json.dumps({"pair": pair, "first": colours, "second": colours})


def duel(wins):
    return [[Observation(str(n), won == side) for n, won in enumerate(wins)] for side in (1, 0)]


@given(st.integers(1, 500), st.floats(0, 1))
def test_the_interval_is_wilsons(games, share):
    wins = round(games * share)
    expected = binomtest(wins, games).proportion_ci(method="wilson")
    assert proportion(wins, games)[1:] == pytest.approx(tuple(expected), abs=1e-9)


def test_equal_teams_seldom_differ_and_unequal_ones_do():
    rng = Random(1)
    alarms = sum(differ(*duel([rng.random() < 0.5 for _ in range(40)])) for _ in range(1000))
    assert alarms < 60
    assert differ(*duel([True] * 30 + [False] * 10))
    assert not differ(*duel([True] * 4))


async def test_a_sheet_of_results_is_counted(arena):
    (arena.folder / "history.csv").write_text(HISTORY, "utf-8")
    figures = await arena.figures("history.csv")
    expected = {
        **{"name": "ant", "games": 3, "wins": 2, "illegal_clues": 1, "red_wins": 1, "blue_wins": 1},
        **{"wins_by_cards": 1, "wins_by_assassin": 1, "losses_by_cards": 1, "dollars": None},
        **{"mean_clue_number": 3, "correct_per_clue": 1.8, "mean_clue_number_by_game": 2.5},
    }
    ant, bee = figures["teams"]
    assert {key: ant[key] for key in expected} == expected
    assert (bee["losses_by_assassin"], bee["standing"]) == (1, "within noise")
    assert [row["wins"] for row in figures["head_to_head"]] == [2, 1]
    assert "Left out for having no winner: 1 row." in figures["findings"]
    await arena.report("history.csv")
    assert "66.67%" in arena.printed and "Head to head" in arena.printed


async def test_published_red_blue_games_are_scored_afresh(arena):
    rows = [("RBRBRB", "RBRBRB"), ("RBRRBR", "RBRRBR"), ("RB", "BB")]
    lines = [json.dumps({"pair": "p", "first": one, "second": two}) for one, two in rows]
    (arena.folder / "games.jsonl").write_text("\n".join(lines), "utf-8")
    figures = await arena.figures("games.jsonl")
    keys = ("points", "possible", "median", "perfect_games", "broken_runs", "mean_broken_run")
    assert [figures["teams"][0][key] for key in keys] == [9, 15, 4, 1, 1, 2]
    assert [row["games"] for row in figures["scores"]] == [1, 0, 0, 0, 1, 1]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", HISTORY.replace("RED", "green"), "a.csv: row 2, winner"),
        ("a.csv", HISTORY.replace(";4;", ";many;"), "row 2, red turns"),
        ("a.csv", "red_model,blue_model\na,b", "no game that has been played"),
        ("a.jsonl", '\n{"pair": "p", "first": "RX", "second": "RB"}', "line 2, first"),
        ("a.jsonl", '{"pair": "p", "first": "RB", "second": "RB", "score": 0}', "gives 1"),
        ("a.jsonl", "{}\n" * 50_001, "50,000 lines"),
        ("a.jsonl", "\n".join([redblue_line("p", "RB" * 50)] * 5001), "500,000 rounds"),
        ("a.jsonl", "\n".join(redblue_line(str(n), "RB") for n in range(101)), "100 teams"),
    ],
    ids=range(8),
)
async def test_a_mistake_in_results_is_named_with_its_place(arena, name, text, message):
    (arena.folder / name).write_text(text, "utf-8")
    with pytest.raises(Refused, match=message):
        await arena.report(name)


async def test_a_report_never_replaces_its_source(arena):
    (arena.folder / "games.csv").write_text(HISTORY, "utf-8")
    with pytest.raises(Refused, match="another --out"):
        await arena.report("games.csv", "--out", ".")
    assert (arena.folder / "games.csv").read_text("utf-8") == HISTORY


async def test_a_report_can_go_beside_its_source(arena):
    (arena.folder / "history.csv").write_text(HISTORY, "utf-8")
    await arena.report("history.csv", "--out", ".")
    assert (arena.folder / "games.csv").exists()
    assert (arena.folder / "history.csv").read_text("utf-8") == HISTORY


async def test_text_from_models_and_plans_stays_text(arena, provider):
    provider.answer = lambda _: {"reason": "=1+1 <script>x</script>", "colour": "red"}
    team = r'{name = "@[red]<img src=x>\u001b[2J"}'
    await arena.run(f'game = "redblue"\nrules.rounds = 2\nteams = [{team}]', "--model", OPENAI)
    await arena.report()
    assert "@[red]<img src=x>" in arena.printed and "\x1b" not in arena.printed
    page = (arena.folder / "out/report/index.html").read_text("utf-8")
    assert "&lt;script&gt;" in page and "<script" not in page and "<img" not in page
    cells = {
        cell
        for path in (arena.folder / "out/report").glob("*.csv")
        for row in csv.reader(path.read_text(encoding="utf-8-sig").splitlines())
        for cell in row
    }
    assert "'=1+1 <script>x</script>" in cells
    assert not any(cell.startswith(("=", "@")) for cell in cells)
