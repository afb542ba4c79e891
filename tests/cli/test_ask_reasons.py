import json

from cli.ask.codenames import stated_reasons


def test_an_unknown_clue_is_admitted_and_gets_one_guess(in_process):
    board = ["bank", "ray", "flute", "pin", "cloud", "lemon"]
    question = {"ask": "guess", "board": board, "clue": "skyfig", "number": 3}
    answer = json.loads(in_process("ask", typed=json.dumps(question)).stdout)
    assert (answer["known"], answer["reasons"], len(answer["guesses"])) == (False, {}, 1)


def test_a_models_reasons_are_the_sentences_that_name_its_picks():
    said = "Pinning this down. FLUTE is an instrument! Maybe ray, for Ray Charles."
    assert stated_reasons(said, ["flute", "ray", "pin"]) == {
        "flute": "FLUTE is an instrument!",
        "ray": "Maybe ray, for Ray Charles.",
        "pin": "",
    }
