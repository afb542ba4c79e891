import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.voice.names import spoken_name
from games.seats import Person


@pytest.mark.parametrize(
    ("name", "spoken"),
    [
        ("Alice", "Alice"),
        ("🔥Alice🔥", "Alice"),
        ("xX_DarkLord_Xx", "Dark Lord"),
        ("xXShadowXx", "Shadow"),
        ("Maxx", "Maxx"),
        ("sam19842", "Sam"),
        ("Agent 47", "Agent 47"),
        ("R2D2", "R 2 D 2"),
        ("sh4d0w", "Shadow"),
        ("N00bMaster69", "Noob Master 69"),
        ("[TTV] Bob (he/him)", "Bob"),
        ("[Bob]", "Bob"),
        ("Cara | afk until 9", "Cara"),
        ("꧁༺𝓓𝓪𝓷༻꧂", "Dan"),
        ("Ｅｖｅツ", "Eve"),
        ("ᴍɪᴀ", "Mia"),
        ("J O S H", "Josh"),
        ("Zoë O'Neil", "Zoe O'Neil"),
        ("Мария", "Mariya"),
        ("GRAAAAAANT", "Graant"),
        ("DJ Max", "DJ Max"),
        ("the quick brown fox jumps", "The Quick Brown"),
        ("🦊", "Fox"),
        ("👩🏽‍🚀✨", "Woman Astronaut"),
        ("🇳🇴", "Norway"),
        ("90210", "Player 9 0 2"),
        ("...", "Mystery Guest"),
    ],
)
def test_names_are_said_as_a_person_would_say_them(name, spoken):
    assert spoken_name(Person(id=1, name=name)) == spoken


@given(st.text(max_size=32))
def test_any_name_comes_out_short_and_pronounceable(name):
    spoken = spoken_name(Person(id=1, name=name))
    assert 0 < len(spoken) <= 60 and spoken.isascii()
    assert spoken.replace(" ", "").replace("'", "").isalnum()
