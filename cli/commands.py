"""Finds a command's function, and imports only what that command needs."""

from cli import serve
from cli.running import Command


def find_command(command: str | None, subcommand: str | None) -> Command:
    match command, subcommand:
        case "run", _:
            return serve.serve
        case "doctor", _:
            return serve.check
        case "play", "codenames":
            from cli.play import codenames

            return codenames.play
        case "play", "taboo":
            from cli.play import taboo

            return taboo.play
        case "play", "redblue":
            from cli.play import redblue

            return redblue.play
        case "arena", "run":
            from cli.arena.run import run

            return run
        case "arena", "report":
            from cli.arena.report import report

            return report
        case "arena", "plans":
            from cli.arena.plans import show

            return show
        case "ask", _:
            from cli.ask import ask

            return ask
        case "pack", _:
            from cli.pack import check

            return check
        case "health", _:
            from cli.upkeep import health

            return health
        case "backup", _:
            from cli.upkeep import backup

            return backup
        case "restore", _:
            from cli.upkeep import restore

            return restore
    return serve.welcome
