from contextlib import nullcontext

import pytest

from bot.settings import Settings
from games.core import Refused


def shards(text):
    return Settings(_env_file=None, shards=text).own_shards


@pytest.mark.parametrize(
    ("first", "second", "overlap"),
    [
        (None, None, True),
        (None, "1/2", True),
        ("0/2", "0-1/2", True),
        ("0/2", "3/4", True),
        ("0-3/8", "4-7/8", False),
    ],
)
def test_two_processes_never_claim_one_server(tmp_path, first, second, overlap):
    refusal = pytest.raises(Refused, match="Another gamenight") if overlap else nullcontext()
    with shards(first).claimed(tmp_path), refusal, shards(second).claimed(tmp_path):
        pass
    with shards(second).claimed(tmp_path):
        pass
