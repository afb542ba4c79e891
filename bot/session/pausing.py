"""What the Resume button of a paused match does."""

from bot.session.press import Handler, Press


async def _resume(press: Press) -> None:
    press.session.require_player(press.interaction)
    async with press.answering():
        await press.session.match.unpause()


HANDLERS: dict[str, Handler] = {"resume": _resume}
