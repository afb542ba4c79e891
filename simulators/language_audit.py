"""Checks that public messages are in the server's language and private ones in the reader's.

Every translation is wrapped in marks that name its language, and left in English. The marks are
read and removed on the way to simcord, so tests see the English screens that they always did.
"""

import re
from contextlib import contextmanager
from gettext import NullTranslations
from unittest.mock import patch

from simcord import interactions
from simcord.enums import CallbackType
from simcord.http import router

from bot.server import Server
from translations import ENGLISH, formats, language

SERVER, READER = "de", "fr"
_OPEN = {SERVER: "\ue000", READER: "\ue001"}
_CLOSE = "\ue002"
_MARKS = re.compile("[\ue000-\ue002]")
_INNERMOST = re.compile("[\ue000\ue001][^\ue000-\ue002]*\ue002")
_SHOWN = {"content", "label", "title", "description", "placeholder", "name"}
_EPHEMERAL = 64


class _Marking(NullTranslations):
    def __init__(self, code):
        super().__init__()
        self._open = _OPEN[code]

    def gettext(self, message):
        return self._open + message + _CLOSE

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)

    def pgettext(self, context, message):
        return self.gettext(message)

    def npgettext(self, context, singular, plural, count):
        return self.ngettext(singular, plural, count)


class LanguageAudit:
    """Puts the server in one language and its members in another."""

    def __init__(self):
        self.faults = []
        self.untranslated = set()
        """What was shown with no marks around it: names, cards, talk, and any missed sentence."""

    @contextmanager
    def applied(self):
        dispatch, base_payload = router.dispatch, interactions.base_payload

        def in_readers_locale(*arguments, **details):
            record, payload = base_payload(*arguments, **details)
            return record, payload | {"locale": READER}

        def audited(backend, method, path, **details):
            body = details.get("json")
            result = dispatch(backend, method, path, **details | {"json": unmarked(body)})
            if "/commands" not in path:
                self._check(backend, body, result)
            return result

        with (
            patch.object(router, "dispatch", audited),
            patch.object(interactions, "base_payload", in_readers_locale),
            patch.object(Server, "language", SERVER),
            patch.object(Server, "language_for", lambda *_: READER),
            patch.object(formats, "current_language", lambda: ENGLISH),
            patch.dict(language._loaded, {code: _Marking(code) for code in _OPEN}),
        ):
            yield self

    def _check(self, backend, body, result):
        wrong = SERVER if _is_private(backend, body, result) else READER
        for shown in _texts(body):
            if _OPEN[wrong] in shown:
                whose = "server" if wrong == SERVER else "reader"
                self.faults.append(f"Wrongly in the {whose}'s language: {unmarked(shown)}")
            while _INNERMOST.search(shown):
                shown = _INNERMOST.sub("\n", shown)
            self.untranslated.update(line.strip() for line in unmarked(shown).splitlines())


def unmarked(value):
    if isinstance(value, str):
        return _MARKS.sub("", value)
    if isinstance(value, dict):
        return {key: unmarked(item) for key, item in value.items()}
    return [*map(unmarked, value)] if isinstance(value, list) else value


def _texts(value):
    items = value.items() if isinstance(value, dict) else enumerate(value or ())
    for key, item in items:
        if isinstance(item, str) and key in _SHOWN:
            yield item
        elif isinstance(item, dict | list) and key != "emoji":
            yield from _texts(item)


def _is_private(backend, body, result):
    kind = body.get("type") if isinstance(body, dict) and "data" in body else None
    if kind in (CallbackType.MODAL, CallbackType.APPLICATION_COMMAND_AUTOCOMPLETE_RESULT):
        return True
    message = result if isinstance(result, dict) else {}
    message = (message.get("resource") or {}).get("message") or message
    channel = backend.channels.get(int(message.get("channel_id") or 0))
    return bool(message.get("flags", 0) & _EPHEMERAL) or bool(channel and channel.guild_id is None)
