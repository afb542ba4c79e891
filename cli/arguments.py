"""The commands and their arguments. It imports nothing else, so that `--help` is instant."""

import argparse

_LEVELS = ("easy", "normal", "hard")


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gamenight",
        description="Word games for Discord and the terminal. Any seat can be a person or an AI.",
        epilog="With no command: the bot if DISCORD_TOKEN is set, or else a game right here.",
    )
    parser.set_defaults(subcommand=None)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", dest="command")

    commands.add_parser("run", help="run the Discord bot")

    play = commands.add_parser("play", help="play in this terminal")
    games = play.add_subparsers(title="games", metavar="GAME", dest="subcommand", required=True)
    codenames = _add_game(games.add_parser("codenames", help="two teams, 25 words"))
    codenames.add_argument("--mode", choices=("teams", "duet", "solo"), default="teams")
    codenames.add_argument("--role", choices=("operative", "spymaster"), default="operative")
    codenames.add_argument("--pack", default="en", help="en (default), de, es, fr, it or pt")
    codenames.add_argument(
        "--operatives", type=int, choices=range(1, 6), metavar="1-5", help="on each team"
    )

    taboo = _add_game(games.add_parser("taboo", help="clues against the clock"))
    taboo.add_argument("--mode", choices=("party", "teams"), default="party")
    taboo.add_argument("--target", metavar="WORD", help="play one card, made for this word")
    taboo.add_argument("--pack", default="en", help="en (default), de, es, fr, it or pt")
    taboo.add_argument("--category", metavar="NAME", help="such as animals or food")
    taboo.add_argument("--difficulty", choices=("easy", "medium", "hard"), help="of the cards")
    taboo.add_argument("--rounds", type=int, choices=range(1, 11), metavar="1-10", default=1)
    taboo.add_argument("--reasons", action="store_true", help="bots say why they guess")

    redblue = _add_game(games.add_parser("redblue", help="two players, a hidden rule"))
    redblue.add_argument(
        "--pattern",
        default="secret",
        metavar="NAME",
        help="secret (default); easy, medium or hard for a secret of that grade; or classic etc.",
    )
    redblue.add_argument("--rounds", type=int, default=30, metavar="N", help="30 by default")

    ask = commands.add_parser("ask", help="analyse positions, one JSON object a line")
    ask.add_argument("--player", default="local", metavar="local|MODEL")
    ask.add_argument("--language", default="en")
    ask.add_argument("file", nargs="?", metavar="FILE", help="standard input without it")

    _add_arena(commands.add_parser("arena", help="run tournaments and experiments between models"))

    pack = commands.add_parser("pack", help="work with word packs and Taboo decks")
    check = pack.add_subparsers(required=True).add_parser("check", help="see how a file imports")
    check.add_argument("file", metavar="FILE")
    check.add_argument("--game", choices=("codenames", "taboo"), required=True)
    check.add_argument(
        "--language", type=str.lower, default="", metavar="CODE", help="such as de; else guessed"
    )
    check.add_argument("--json", action="store_true", help="print the entries too, as JSON")

    commands.add_parser("health", help="exit 0 if the bot is up and connected")
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", nargs="?", metavar="FILE", help="a dated name by default")
    restore = commands.add_parser("restore", help="put a backup back, with the bot stopped")
    restore.add_argument("file", metavar="FILE")

    commands.add_parser("doctor", help="check the set-up and say how to mend it")
    return parser


def _add_game(parser: argparse.ArgumentParser) -> argparse.ArgumentParser:
    parser.add_argument("--watch", action="store_true", help="seat bots only")
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed deals the same game")
    parser.add_argument("--level", choices=_LEVELS, default="normal", help="of the built-in AI")
    parser.add_argument("--model", default="local", help="a litellm model, or program:COMMAND")
    return parser


def _add_arena(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(
        title="commands", metavar="COMMAND", dest="subcommand", required=True
    )
    run = commands.add_parser("run", help="play a plan's games, or go on with them")
    run.add_argument("plan", metavar="PLAN", help="a ready-made plan, or a .toml, .csv or .xlsx")
    run.add_argument("--out", metavar="DIR", help="the folder that keeps the games")
    run.add_argument(
        "--model",
        action="append",
        default=[],
        metavar="local|MODEL|program:COMMAND",
        help="for the seats that the plan leaves open; repeat it for a plan that compares models",
    )
    run.add_argument(
        "--map",
        action="append",
        default=[],
        metavar="OLD=NEW",
        help="play NEW wherever the plan names OLD, in which * matches anything",
    )
    run.add_argument("--preset", choices=("standard", "showdown"), help="rules and protocol")
    run.add_argument("--games", type=int, metavar="N", help="per pairing, in place of the plan's")
    run.add_argument("--seed", type=int, metavar="N", help="in place of the plan's")
    run.add_argument(
        "--concurrency",
        type=int,
        metavar="N",
        help="games at once (16, or with programs one a core)",
    )
    run.add_argument(
        "--max-dollars", type=float, default=5, metavar="N", help="the folder's spending cap (5)"
    )
    run.add_argument(
        "--max-tokens",
        type=int,
        default=5_000_000,
        metavar="N",
        help="the folder's cap for models with no known price (5000000)",
    )
    run.add_argument("--dry-run", action="store_true", help="count the games and estimate the cost")

    report = commands.add_parser("report", help="print tables, and write CSV and an HTML page")
    report.add_argument(
        "sources", nargs="+", metavar="DIR|SHEET", help="runs' folders to merge, or published games"
    )
    report.add_argument(
        "--game",
        action="append",
        default=[],
        type=int,
        metavar="N",
        help="show this game's transcript and calls, in place of the first 500; repeat it for more",
    )
    report.add_argument("--json", action="store_true", help="print JSON in place of the tables")
    report.add_argument("--out", metavar="DIR", help="DIR/report or ./SHEET-report by default")

    plans = commands.add_parser("plans", help="list the ready-made plans, or print one to edit")
    plans.add_argument("name", nargs="?", metavar="NAME", help="a plan, or a prompt such as cluer")
