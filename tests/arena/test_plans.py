"""Plans in TOML and in sheets."""

import json
from collections import Counter
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.plan import Overrides
from arena.plan_files.model_assigner import ModelAssigner
from arena.plan_files.sheet import read_sheet
from arena.plan_files.sheet_plan import plan_from_rows
from arena.plan_files.templates import TemplateFiles
from arena.plan_files.toml import read_toml
from arena.reports.published import codenames_games
from games.core import Refused

CODENAMES = 'game = "codenames"\n'
ONE_TEAM = CODENAMES + "teams = [{}]\n"


def toml(text, models=("m",), **overrides):
    return read_toml(text, Path(), ModelAssigner(models), Overrides(**overrides), TemplateFiles())


def sheet(data, models=("m",), renames=()):
    rows = read_sheet(data if isinstance(data, bytes) else data.encode())
    return plan_from_rows(rows, ModelAssigner(models, renames), Overrides())


def workbook(*rows):
    book, saved = openpyxl.Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (("Žluťoučký kůň", "Sovy"), "cp1250"),
        (("Żółwie", "Łosie"), "cp1250"),
        (("Győri Őzek", "Baglyok"), "cp1250"),
        (("Niños", "Búhos"), "cp1252"),
        (("Città", "Però"), "cp1252"),
        (("Ørne", "Blåbær"), "cp1252"),
    ],
)
def test_a_sheet_is_read_in_the_code_page_that_windows_saved_it_in(names, encoding):
    plan = sheet(f"red_team;blue_team\r\n{';'.join(names)}\r\n".encode(encoding))
    assert tuple(team.name for team in plan.teams) == names


def test_a_team_or_a_model_is_the_same_in_capitals():
    plan = sheet("red_team,blue_team,red_model\nOwls,Cats,p/m\nOWLS,cats,P/M")
    assert [team.name for team in plan.teams] == ["Owls", "Cats"]
    with pytest.raises(Refused, match=r"called 'Owls' too, with other players \(row 2\)"):
        sheet("red_team,red_model\nOwls,p/m\nOWLS,p/other")


@given(st.integers(1, 5), st.integers(1, 4), st.integers())
def test_each_board_is_played_once_from_each_side(teams, boards, seed):
    plan = toml(
        CODENAMES + 'teams = [{model = "$a"}]', "abcde"[:teams], games=2 * boards, seed=seed
    )
    games = list(plan.games())
    assert len({game.key for game in games}) == len(plan) == boards * max(teams * (teams - 1), 2)
    played = Counter((game.board, game.teams) for game in games)
    assert all(
        played[board, lineup[::-1]] == times == 1 for (board, lineup), times in played.items()
    )


def test_a_longer_plan_keeps_the_shorter_ones_games_and_other_conditions_do_not():
    def keys(text, **overrides):
        return {game.key for game in toml(text, **overrides).games()}

    assert keys(ONE_TEAM, games=2) < keys(ONE_TEAM, games=4)
    for change in ("seed = 1", "temperature = 0.5", "rules.agents = 8", "protocol.veto = true"):
        assert keys(ONE_TEAM).isdisjoint(keys(ONE_TEAM + change))


def test_variables_stand_for_every_choice_of_models():
    text = CODENAMES + 'teams = [{operatives = ["$a", "$b"]}, {model = "$a", name = "all $a"}]'
    assert {team.name: team.models for team in toml(text, "xy").teams} == {
        "x → x + y": ("x", "x", "y"),
        "all x": ("x", "x"),
        "all y": ("y", "y"),
    }


def test_the_veto_is_off_unless_asked_for_and_the_preset_has_the_showdowns_rules():
    assert not toml(ONE_TEAM).teams[0].playbook.veto
    assert not sheet("red_model,blue_model\na,b").teams[0].playbook.veto
    assert toml(ONE_TEAM + "protocol.veto = true").teams[0].playbook.veto
    assert not toml(ONE_TEAM + "rules.may_pass = false").teams[0].playbook.may_pass
    plan = toml(ONE_TEAM, preset="showdown")
    rules = plan.conditions.options
    assert (rules.agents, rules.red_starts, rules.extra_guess) == (8, True, False)
    assert plan.teams[0].playbook.discuss_every_guess


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CODENAMES + "games = = 2", "line 2"),
        (CODENAMES + "team = []", "team: there is no such key"),
        (ONE_TEAM + "games = 3", "games: 3 is odd"),
        (ONE_TEAM + "games = 100000000000000000000000", "games: .* 1000000"),
        (CODENAMES + "games = 900000\nteams = [{}, {operatives = 2}, {name = 'c'}]", "2,700,000"),
        pytest.param(ONE_TEAM + "seed = 0x" + "f" * 5000, "seed: ", id="a huge seed"),
        pytest.param(ONE_TEAM + "a." * 201 + "b = 1", "line 3: .* 200 dots", id="a long key"),
        pytest.param(ONE_TEAM + " " * 100_000, "100,000 characters", id="a long plan"),
        (ONE_TEAM + "temperature = nan", "temperature: "),
        (ONE_TEAM + 'rules.pack = "xx"', "rules: There is no pack"),
        (ONE_TEAM + 'rules.mode = "duet"', "rules, mode"),
        (CODENAMES + "teams = [{}, {operatives = 6}]", "team 2, operatives: a team has 1 to 5"),
        (CODENAMES + "teams = [{protocol.vet = true}]", "team 1, protocol, vet"),
        (CODENAMES + "teams = [{}, {protocol.sealed = false}]", "team 2: a different team"),
        (CODENAMES + 'teams = [{spymaster = "$a", model = "$b"}]', "needs 2 different --model"),
        ('game = "redblue"\nteams = [{players = 3}]', "team 1, players: a team has 2"),
        ('game = "taboo"\npreset = "showdown"\nteams = [{}]', "Codenames only"),
    ],
)
def test_a_mistake_in_toml_is_named_with_its_place(text, message):
    with pytest.raises(Refused, match=message):
        toml(text)


def test_an_open_seat_never_goes_to_the_built_in_ai_unasked():
    with pytest.raises(Refused, match=r"team 1: .*--model"):
        toml(ONE_TEAM, models=())


def test_a_map_replaces_the_plans_models_and_never_the_command_lines():
    renames = ["*=local"]
    assert sheet("red_model,blue_model\nold,", renames=renames).models == ["local", "m"]
    text = CODENAMES + 'models = ["old"]\nteams = [{model = "$a"}]'
    assert read_toml(
        text, Path(), ModelAssigner((), renames), Overrides(), TemplateFiles()
    ).models == ["local"]
    assert read_toml(
        text, Path(), ModelAssigner(["m"], renames), Overrides(), TemplateFiles()
    ).models == ["m"]


def test_the_showdowns_kinds_of_sheet_are_read():
    counts = sheet(
        workbook(("red_agents", "red_cot", "blue_agents", "blue_cot"), (1, "True", 3, False))
    )
    assert [(t.name, len(t.models), t.playbook.written_reasoning) for t in counts.teams] == [
        ("1 with cot", 2, True),
        ("3", 4, False),
    ]
    mixed = sheet("rg1,rg2,bg1,winner\nold-1,b,b,", renames=["old-*=new"])
    assert [team.models for team in mixed.teams] == [("m", "new", "b"), ("m", "b")]
    reasoning = sheet("red_cot,blue_cot\nTrue,False\nTrue,False\nFalse,True")
    first, second, swapped = (game.board for game in reasoning.games())
    assert first == swapped != second


def test_a_cell_does_not_grow_past_any_use_when_it_is_normalised():
    (row,) = read_sheet(("red_team\n" + "\ufdfa" * 1000).encode())
    assert len(row["red team"]) <= 400


def test_a_sheet_is_read_as_people_save_it():
    saved = "My plan;\r\n;\r\nRed Model;BLUE MODEL;Notes\r\n a ;b;é\r\n;\r\n".encode("utf-16")
    assert sheet(saved) == sheet("red_model,blue_model\na,b")
    assert sheet("red_model,blue_agents\nLocal,２") == sheet("red_model,blue_agents\nlocal,2")
    assert sheet("game,player_1,player_2\nRed/Blue,a,b").teams[0].name == "a + b"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (workbook(("red_agents", "blue_cot"), (1, "yes"), (), (9, "no")), "row 4, red_agents"),
        ("red_cot,blue_cot\nmaybe,no", "row 2, red_cot: expected true or false"),
        ("red_model,bleu_model\na,b", "row 1: there is no column 'bleu_model'"),
        ("red_model,blue_model\na,b,c", "row 2: it has more cells"),
        ("red_model,blue_model\na,GPT 4", "row 2, blue_model"),
        ("player_1,player_2\na,b", "row 2, player_1"),
        ("red_model,blue_model", "no game"),
        ("", "No row holds the headings"),
        ("red_model\n" + "a\n" * 50_001, "50,000 games at most"),
    ],
    ids=range(9),
)
def test_a_mistake_in_a_sheet_is_named_with_its_place(data, message):
    with pytest.raises(Refused, match=message):
        sheet(data)


WORDS = st.sampled_from(["$a", "$b", "$z", "", "m", "solo", "teams", "it", "showdown", "classic"])
SCALARS = WORDS | st.text(max_size=4) | st.integers(-1, 6) | st.integers() | st.booleans()
KEYS = st.sampled_from(
    [
        *("games", "seed", "preset", "models", "temperature", "rules", "protocol", "name", "model"),
        *("operatives", "players", "spymaster", "rules.mode", "rules.pack", "rules.pattern"),
        *("rules.rounds", "rules.category", "rules.agents", "protocol.rounds", "protocol.veto"),
    ]
)
PAIRS = st.dictionaries(KEYS, SCALARS | st.lists(SCALARS, max_size=3), max_size=2).map(
    lambda pairs: [f"{key} = {json.dumps(value)}" for key, value in pairs.items()]
)
HEADINGS = st.sampled_from(
    [
        *("red_model", "blue_model", "rg2", "red_agents", "blue_cot", "game", "player_3", "team"),
        *("winner", "reason", "red_turns", "red_avg_words_guessed", "blue_team", ""),
    ]
)
CELLS = WORDS | st.text(max_size=3) | st.sampled_from(["1", "2.5", "RED", "cards", "taboo", "no"])


def is_playable(plan):
    game = next(plan.games())
    return all(team.name and all(team.models) for team in game.teams)


@given(st.sampled_from(["codenames", "taboo", "redblue"]), PAIRS, PAIRS, st.text(max_size=1))
def test_any_toml_is_a_playable_plan_or_is_refused(game, top, team, noise):
    with suppress(Refused):
        lines = [f'game = "{game}"', *top, "[[teams]]", *team, f"#{noise}"]
        assert is_playable(toml("\n".join(lines), "mn"))


@given(
    st.lists(HEADINGS, max_size=4, unique=True), st.lists(st.lists(CELLS, max_size=4), max_size=3)
)
def test_any_sheet_is_read_or_is_refused(headings, rows):
    text = "\n".join(",".join(row) for row in [headings, *rows])
    with suppress(Refused):
        assert is_playable(sheet(text))
    with suppress(Refused):
        assert all(len(game.sides) == 2 for game, _ in codenames_games(read_sheet(text.encode())))


@given(st.binary(max_size=40))
def test_any_bytes_are_refused(data):
    with pytest.raises(Refused):
        sheet(data)
