from dataclasses import replace

import pytest

from cogs.stats.card_picture import PlayerCard, draw_card

CARD = PlayerCard(
    name="Alice",
    subtitle="Codenames · All time",
    headline=("Rating", "1100"),
    rank="Rank 1 of 4",
    trail_label="Rating",
    trail=[1000, 1100],
    figures=[("Won", "2 of 2")],
    notes=[],
)


@pytest.mark.parametrize("name", ["李明", "Al 🎉", "سارة", "น้ำ"])
def test_what_the_font_lacks_is_left_to_the_text(name):
    foreign = replace(CARD, name=name, notes=[("Best partner", name)])
    assert draw_card(foreign) == draw_card(replace(CARD, name=""))


@pytest.mark.parametrize("name", ["Zoë", "Łukasz Ğ", "W" * 32])
def test_other_names_are_drawn(name):
    assert draw_card(replace(CARD, name=name)) != draw_card(replace(CARD, name=""))


def test_a_flat_trail_is_a_chart_and_a_single_match_is_not():
    assert len(draw_card(replace(CARD, trail=[7, 7]))) > len(draw_card(replace(CARD, trail=[7])))
