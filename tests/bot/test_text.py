import re

from hypothesis import given
from hypothesis import strategies as st

from bot.controls import Control
from bot.text import pages, plain
from games.core import Refused

MARKUP = ["*", "_", "`", "~~", "||", "\\", "\n", "# ", "-# ", "> ", "<@1>", "<t:1>", "@everyone"]
LINKS = ["[a](b)", "[", "](", ")", "https://a.org", "discord.gg/a", "1. ", "- ", "a", " "]


@given(st.lists(st.sampled_from(MARKUP + LINKS)).map("".join))
def test_plain_text_holds_no_live_markup(typed):
    unescaped = re.sub(r"\\.", "x", plain(typed))
    assert not re.search(r"[*_`~|\n\[]|<[@t]|@everyone|://|gg/|^(#|-|>|\d+\. )", unescaped)


@given(st.lists(st.text(min_size=1, max_size=20)))
def test_pages_keep_every_line_within_the_limit(lines):
    texts = list(pages(lines, 30))
    assert "\n".join(texts) == "\n".join(lines)
    assert all(len(text) <= 30 for text in texts)


@given(st.text() | st.from_regex(r"gn:\d+:\d+:\w+:.*"))
def test_any_custom_id_parses_or_is_refused(custom_id):
    try:
        control = Control.parse(custom_id)
    except Refused:
        return
    assert Control.parse(control.id) == control and control.match_id < 2**63
