"""No token reaches the log, even in the text of an exception."""

import logging

import aiohttp
import pytest

from bot.logs import set_up_logging


@pytest.mark.parametrize(
    "path", ["interactions/123/{}/callback", "webhooks/123/{}/messages/@original", "webhooks/1/{}"]
)
def test_a_request_that_times_out_is_logged_without_its_token(capsys, monkeypatch, path):
    monkeypatch.setattr(logging.root, "handlers", [])
    set_up_logging("NOTSET")
    url = "https://discord.com/api/v10/" + path.format("aW50ZXJh-Y3Rpb2_4")
    error = RuntimeError("The reply failed")
    error.__cause__ = aiohttp.ConnectionTimeoutError(f"Connection timeout to host {url}")
    logging.getLogger("discord.client").error("Ignoring %s", url, exc_info=error)
    logged = capsys.readouterr().err
    assert "aW50" not in logged and "Y3Rpb2" not in logged
    assert logged.count(path.format("[token]")) == 2
