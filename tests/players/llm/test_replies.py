import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from players.codenames.model.replies import BoardWords, Opening, ReasonedCandidateClues, Revision
from players.llm.replies import Unreadable, parse_reply, tidy
from players.taboo.replies import ReasonedGuesses

BODY = '{"message": "A {river}.", "votes": [{"word": "bank", "confidence": 7}]}'
DRAFT = BODY.replace("7", "1")
EXPECTED = Opening.model_validate_json(BODY)


@pytest.mark.parametrize(
    "text",
    [
        f"```json\n{BODY}\n```",
        f"Sure! Here you go: {BODY} Good luck {{team}}.",
        f"<think>Perhaps {DRAFT}? No.</think>\n{BODY}",
        f"First I thought {DRAFT}, but: {BODY}",
        f'{BODY} and the format was {{"word": "..."}}',
        BODY.replace("message", "Message").replace("word", "WORD"),
        BODY.replace("7", '"7"'),
        pytest.param("{x} " * 1000 + BODY, id="after many braces"),
        '{"message": "A {river}.", "votes": {"BANK": 7}, "mood": "fine"}',
    ],
)
def test_the_answer_is_found(text):
    assert parse_reply(text, Opening) == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        "",
        BODY[:-2],
        BODY.replace("7", "NaN"),
        BODY.replace("7", '"high"'),
        f"<think>{DRAFT}</think> I give up.",
        f"<think>{DRAFT} but wait",
        '{"a":' * 5000,
        BODY + " " * 60_000,
    ],
    ids=range(8),
)
def test_anything_else_is_unreadable(text):
    with pytest.raises(Unreadable):
        parse_reply(text, Opening)


def test_a_word_is_found_on_the_board_however_it_is_dressed():
    board = BoardWords(["café"])
    assert board.find("**CAFE**") == board.find("cafe" + "\u0315\u0316" * 500_000) == "café"
    assert board.find("cafeteria") is None


def test_confidence_is_brought_onto_the_scale():
    reply = parse_reply('{"votes": {"a": 100, "b": -11}}', Opening)
    assert [vote.confidence for vote in reply.votes] == [10, -10]


@given(st.text(), st.text(), st.text())
def test_prose_around_the_answer_changes_nothing(before, message, after):
    body = json.dumps({"message": message, "votes": []})
    assert parse_reply(f"{before}\n{body}\n{after}", Opening).message == message


@given(
    st.recursive(
        st.none() | st.booleans() | st.floats() | st.integers() | st.text(),
        lambda inner: (
            st.lists(inner)
            | st.dictionaries(st.sampled_from(["message", "votes", "word", "confidence"]), inner)
        ),
    )
)
def test_any_json_is_either_read_or_unreadable(value):
    with suppress(Unreadable):
        assert all(abs(v.confidence) <= 10 for v in parse_reply(json.dumps(value), Opening).votes)


@given(st.text(st.characters()), st.integers(1, 50))
def test_tidy_text_is_one_short_line_that_can_be_stored(text, limit):
    line = tidy(text, limit)
    assert len(line.encode().decode()) <= limit
    assert len(line.splitlines()) <= 1


def test_a_reply_shapes_docstring_is_not_sent_to_providers():
    assert "description" not in str(Revision.model_json_schema())


@pytest.mark.parametrize("shape", [ReasonedCandidateClues, Opening, Revision, ReasonedGuesses])
def test_a_provider_is_told_to_write_every_field_in_order(shape):
    schema = shape.model_json_schema()
    for part in (schema, *schema["$defs"].values()):
        assert part["required"] == list(part["properties"])
    assert "default" not in str(schema)
    assert "reasoning" not in str(schema).lower()
