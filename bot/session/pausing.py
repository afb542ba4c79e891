"""Pausing, resuming and adding time."""

from bot.session.press import Handler, Press
from games.core import Refused
from games.seats import Bot
from translations import Text, tr


async def pause(press: Press) -> None:
    match = press.session.match
    if match.check_break(press.person).after_race:
        confirmation = tr("The match will pause when this turn is over.")
    else:
        confirmation = tr("Paused.")
    async with press.closing_panel(confirmation):
        await match.call_break(press.person)


def check_resume(press: Press) -> None:
    """Refuse a passer-by, who could otherwise start the clock on people who are on a break."""
    session, pause = press.session, press.session.match.current_pause
    if pause is None:
        raise Refused(Text("The match is not paused."))
    session.require_player(press.interaction)
    if isinstance(pause.by, Bot) or session.is_in_charge(press.interaction):
        return
    if session.match.is_passer_by(press.person.id):
        raise Refused(Text("You have only just sat down, so that is not yours to decide."))


async def resume(press: Press) -> None:
    check_resume(press)
    async with press.closing_panel(tr("Play goes on.")):
        await press.session.match.unpause()


async def _add_time(press: Press) -> None:
    async with press.closing_panel(tr("Time has been added.")):
        await press.session.match.extend(press.person)


HANDLERS: dict[str, Handler] = {"pause": pause, "resume": resume, "more_time": _add_time}
