"""Teams' own settings and templates, and the record of what was sent and answered."""

import pytest

from arena.plan import PROMPTS
from games.core import Refused
from players.codenames.builtin.strategy import BuiltInSpymaster
from prompts import built_in_source
from simulators.loopback_provider import ANTHROPIC, OPENAI, UNPRICED, Reply, Status
from simulators.provider_formats import Stop

SHORT = 'game = "redblue"\ngames = 1\nrules = {pattern = "classic", rounds = 2}\n'
OWN_PROMPT = SHORT + 'prompts.choice = "mine.jinja"\nteams = [{}]'
TEMPLATE = "{% block system %}Red/Blue, SYSTEM{% endblock %}{% block user %}USER{% endblock %}"
WORKING = TEMPLATE.replace("USER", "# Notes\nChoose for round {{ view.rounds | length + 1 }}")


def page(arena, name):
    return (arena.folder / "out/report" / name).read_text("utf-8")


async def test_a_model_plays_itself_at_two_settings_and_every_table_tells_them_apart(
    arena, provider
):
    plan = """game = "codenames"\ngames = 2\nrules.agents = 3\nseed = 5
        [[teams]]\nspymaster = "local"\nreasoning_effort = "high"\nmax_reply_tokens = 9000
        [[teams]]\nspymaster = "local"\ntemperature = 0.5"""
    assert await arena.run(plan, "--model", OPENAI) == 0
    sent = {
        (ask.body["reasoning_effort"], ask.body.get("temperature")) for ask in provider.requests
    }
    assert sent == {("high", None), ("none", 0.5)}
    figures = await arena.figures()
    high, plain = sorted(figures["sent"], key=lambda row: row["name"])
    assert high["name"] == f"local → {OPENAI} (effort high, reply limit 9000)"
    assert '"high"' in high["settings"] and "9000" in high["settings"]
    assert "temperature = 0.5" in plain["settings"] and plain["name"].endswith("(temperature 0.5)")
    assert high["calls"] + plain["calls"] == len(provider.requests)
    assert sorted(row["games"] for row in figures["roles"]) == [2, 2, 4]
    (run,) = figures["runs"]
    assert run["seed"] == "5" and "agents = 3" in run["rules"] and run["version"]
    assert "veto = false" in figures["team_settings"][0]["protocol"]


async def test_a_setting_that_the_model_does_not_take_leads_the_report(arena, provider):
    unthinking = "openai/gpt-4o-mini"
    teams = f"""teams = [
        {{name = "warm", model = "{ANTHROPIC}", temperature = 0.3}},
        {{name = "low", model = "{unthinking}", reasoning_effort = "low"}},
        {{name = "high", model = "{unthinking}", reasoning_effort = "high"}},
        {{name = "heeded", model = "{OPENAI}", temperature = 0.3}},
    ]"""
    await arena.run(SHORT + teams)
    assert (await arena.figures())["findings"][:4] == [
        f"“warm” names a temperature, but {ANTHROPIC} was called without it.",
        f"“low” has effort low, but {unthinking} was called without it.",
        f"“high” has effort high, but {unthinking} was called without it.",
        "4 games finished.",
    ]


async def test_a_team_that_thought_against_its_plan_leads_the_report(arena, provider):
    provider.must_think = True
    teams = 'teams = [{name = "quick"}, {name = "slow", reasoning_effort = "high"}]'
    assert await arena.run(SHORT + teams, "--model", OPENAI) == 0
    figures = await arena.figures()
    assert figures["findings"][:2] == [
        f"“quick” has effort none, but {OPENAI} was called at low.",
        "2 games finished.",
    ]
    assert [row["effort"] for row in figures["sent"]] == ["low", "high"]


async def test_local_plays_at_its_own_teams_level(arena, monkeypatch):
    seen, act = set(), BuiltInSpymaster.act

    def spy(self, view):
        seen.add((len(view.operatives), view.options.level))
        return act(self, view)

    monkeypatch.setattr(BuiltInSpymaster, "act", spy)
    teams = 'teams = [{level = "easy"}, {operatives = 2}]'
    rules = 'rules = {agents = 4, level = "hard"}'
    await arena.run(f'game = "codenames"\ngames = 2\n{rules}\n{teams}', "--model", "local")
    assert seen == {(1, "easy"), (2, "hard")}


@pytest.mark.parametrize(
    ("stop", "cause", "reason"),
    [(Stop.LENGTH, "cut off", "length"), (Stop.FILTERED, "declined", "content_filter")],
)
async def test_a_cut_off_or_refused_reply_is_a_failure_that_leads_the_report(
    arena, provider, stop, cause, reason
):
    usual, stopped = provider.answer, Reply(stop, text='{"clu')
    provider.answer = lambda ask: stopped if UNPRICED.endswith(ask.body["model"]) else usual(ask)
    teams = f'teams = [{{model = "{OPENAI}"}}, {{model = "{UNPRICED}"}}]'
    assert await arena.run(f'game = "codenames"\ngames = 2\n{teams}') == 1
    assert cause in arena.printed
    figures = await arena.figures()
    assert figures["teams"] == figures["forfeits"] == figures["ratings"] == []
    assert figures["findings"][0] == "Failed, and in no figure here: 2 games."
    assert f"stop reason: {reason}" in page(arena, "calls/game-1.html")


async def test_every_call_is_kept_and_shown_as_text(arena, provider):
    provider.script += [Status(500)]
    await arena.run(SHORT + "teams = [{}]", "--model", OPENAI)
    provider.answer = lambda _: '<script>x</script> {"reason": "</pre>", "colour": "red"}'
    await arena.run(SHORT + "teams = [{}]", "--model", OPENAI)
    calls = arena.exchanges()
    assert {(it.system, it.prompt) for it in calls} == {
        (ask.system, ask.user) for ask in provider.requests
    }
    assert [call.reply[:8] for call in calls[-4:]] == ["<script>"] * 4
    await arena.report()
    assert 'href="calls/game-1.html"' in page(arena, "index.html")
    shown = page(arena, "calls/game-1.html")
    assert shown.count("&lt;script&gt;") == 4 and "<script" not in shown
    assert "an attempt that did not finish" in shown and "not answering" in shown


async def test_a_long_run_shows_its_failures_and_any_game_asked_for(arena, provider, monkeypatch):
    monkeypatch.setattr("arena.reports.export.MOST_TRANSCRIPTS", 2)
    usual = provider.answer
    provider.answer = lambda ask: Status(500) if len(provider.requests) > 12 else usual(ask)
    await arena.run(SHORT + "teams = [{}]", "--model", OPENAI, "--games", 4, "--concurrency", 1)
    for options, numbers in (((), "14"), (("--game", 3), "3")):
        await arena.report("out", *options)
        pages = sorted(path.stem for path in (arena.folder / "out/report/calls").iterdir())
        assert pages == [f"game-{number}" for number in numbers]


async def test_a_resume_keeps_to_the_templates_that_the_run_began_with(arena, provider):
    (template := arena.folder / "mine.jinja").write_text(WORKING)
    await arena.run(OWN_PROMPT, "--model", OPENAI)
    template.write_text(WORKING.replace("SYSTEM", "changed"))
    assert await arena.run(OWN_PROMPT, "--model", OPENAI, "--games", 2) == 0
    assert "mine.jinja has changed" in arena.printed
    template.unlink()
    assert await arena.run(OWN_PROMPT, "--model", OPENAI, "--games", 3) == 0
    assert [ask.system for ask in provider.requests] == ["Red/Blue, SYSTEM"] * 12
    assert provider.requests[0].user.startswith("# Notes")


async def test_a_teams_template_is_its_alone(arena, provider):
    (arena.folder / "mine.jinja").write_text(WORKING)
    await arena.run(SHORT + 'teams = [{}, {prompts.choice = "mine.jinja"}]', "--model", OPENAI)
    used = {(call.team, "SYSTEM" in call.system) for call in arena.exchanges()}
    assert used == {(OPENAI, False), (f"{OPENAI} (choice mine)", True)}


@pytest.mark.parametrize("game", PROMPTS)
async def test_a_copy_of_each_built_in_template_passes_the_check(arena, game):
    plan = f'game = "{game}"\nteams = [{{}}]\n'
    for key, name in PROMPTS[game].items():
        (arena.folder / key).write_text(built_in_source(name), "utf-8")
        plan += f'prompts.{key} = "{key}"\n'
    plan += "rules = {rounds = 1, seconds = 15}" if game == "taboo" else ""
    assert await arena.run(plan, "--model", "local", "--dry-run") == 0


@pytest.mark.parametrize(
    ("user", "message"),
    [
        ("{% if %}", "line 1"),
        ("{% if false %}{{ veiw }}{% endif %}x", "no value veiw"),
        ("x{% for played in view.rounds %}{{ played.colour }}{% endfor %}", "colour"),
        ("{{ view.__class__.__mro__ }}", "SecurityError"),
        ("{{ view.seating[view.seat].parse_file('plan.toml') }}", "SecurityError"),
        ("{{ view.seating.clear() }}", "SecurityError"),
        ("{% include '../../pyproject.toml' %}", "TemplateNotFound"),
        ("{% for n in range(99999) %}many{% endfor %}", "100,000 characters"),
        ("", "user block is empty"),
    ],
)
async def test_a_bad_template_is_refused_before_any_call(arena, provider, user, message):
    (arena.folder / "mine.jinja").write_text(TEMPLATE.replace("USER", user))
    with pytest.raises(Refused, match=message):
        await arena.run(OWN_PROMPT, "--model", OPENAI)
    assert not provider.requests and not (arena.folder / "out").exists()


async def test_duet_is_scored_by_its_rules_and_charged_for_both_players(arena, provider):
    plan = 'game = "duet"\ngames = 2\nteams = [{}]'
    assert await arena.run(plan, "--model", OPENAI) == 0
    for result, transcript in arena.games():
        (side,) = result.sides
        assert side.found == sum(line.style == "good" for line in transcript.lines) <= side.score
        assert side.won == (side.found == 15) and transcript.key != transcript.moon_key
    (team,) = (await arena.figures())["teams"]
    assert team["dollars"] == pytest.approx(arena.spent()[0])
    assert "Moon’s key" in page(arena, "index.html")


async def test_a_duet_interval_stops_at_the_points_that_there_are(arena, provider):
    provider.script += ["no JSON"]
    await arena.run('game = "duet"\ngames = 2\nteams = [{}]', "--model", OPENAI)
    (team,) = (await arena.figures())["teams"]
    assert (team["score_low"], team["score_high"]) == (0, 15 + 9)
