"""Local and hosted speech, as far as they go without a model."""

import time
from unittest.mock import patch

import pytest
from aiohttp import web

from bot.settings import Settings
from bot.voice import dictionary, install
from bot.voice.audio import HEARD_RATE, SPOKEN_RATE, to_wav
from bot.voice.doctor import check_voice
from bot.voice.engines import PITCHES, SpeechEngines
from bot.voice.espeak import Espeak
from bot.voice.models import MOONSHINE, VOICES
from bot.voice.speech import UNSURE
from games.core import Refused
from players.llm.budget import Budget
from players.llm.failures import Fault, ModelFailure
from players.personas import REGULARS
from simulators.loopback_provider import loopback
from simulators.speech_engines import tone
from storage.usage import Usage

SECOND = tone(500, 1, HEARD_RATE)


@pytest.fixture
def engines(database, tmp_path):
    def engines(**changes):
        settings = Settings(_env_file=None, data_dir=tmp_path, **changes)
        return SpeechEngines(settings, Budget(settings, Usage(database), time.time))

    return engines


@pytest.fixture
async def asked():
    """The requests that a loopback provider of speech has had."""
    requests = []

    async def transcribe(request):
        requests.append(form := await request.post())
        segments = [
            {"text": " Un gatto", "avg_logprob": -0.1, "no_speech_prob": 0.0},
            {"text": " Grazie", "avg_logprob": -0.1, "no_speech_prob": 0.9},
        ]
        details = {"segments": segments} if form["response_format"] == "verbose_json" else {}
        return web.json_response({"text": "Un gatto Grazie", **details})

    async def speak(request):
        requests.append(await request.json())
        return web.Response(body=to_wav(SECOND, HEARD_RATE), content_type="audio/wav")

    async with loopback(routes={"audio/transcriptions": transcribe, "audio/speech": speak}):
        yield requests


async def test_hosted_speech_is_booked_and_stops_at_the_cap(engines, asked, database):
    hosted = engines(listen_model="openai/whisper-1", speak_model="openai/tts-1", daily_calls=2)
    recogniser, speaker = await hosted.recogniser(1, 2, "it"), await hosted.synthesizer(1, 2, "it")
    assert (await recogniser.recognise(SECOND)).words == (("Un", -0.1), ("gatto", -0.1))
    assert len(await speaker.say("Forse un cane?", 1)) == SPOKEN_RATE
    with pytest.raises(ModelFailure) as failure:
        await speaker.say("Ancora", 1)
    assert failure.value.fault is Fault.CAPPED
    assert [asked[0]["language"], asked[1]["voice"], len(asked)] == ["it", "echo", 2]
    spent = await Usage(database).today(time.time())
    assert spent.dollars == pytest.approx(10 * 0.0001 + 14 * 0.000015)


async def test_a_model_that_gives_no_odds_is_never_sure(engines, asked):
    recogniser = await engines(listen_model="openai/gpt-transcribe").recogniser(1, 2, "it")
    assert {word.log_odds for word in (await recogniser.recognise(SECOND)).words} == {UNSURE}


async def test_the_local_models_only_know_english(engines):
    for engine in (engines().recogniser, engines().synthesizer):
        with pytest.raises(Refused, match="English"):
            await engine(1, 2, "it")


def test_there_is_a_voice_for_every_bot():
    assert len(VOICES) * len(PITCHES) >= REGULARS


@pytest.mark.parametrize(
    ("text", "ipa"),
    [
        ("Is it a hot dog?", "ɪz ɪt ə hˈɒt dˈɒɡ?"),
        ("CAFÉ chair, 21!", "kəfˈeɪ tʃˈeə, twˈɛnti wˈʌn!"),
        ("1,000", "wˈʌn θˈaʊzənd"),
        ("fishclock 🐟", "fˈɪʃklˈɒk"),
    ],
)
def test_the_dictionary_pronounces_anything(text, ipa):
    assert dictionary.phonemes(text) == ipa


@pytest.mark.skipif(not install.installed("piper-tts"), reason="needs the GPL extra")
def test_espeak_answers_from_its_own_process():
    espeak = Espeak()
    assert espeak.phonemes("Is it\nbread?", "en") == "ɪz ɪt bɹˈɛd?"
    espeak.close()


async def test_doctor_checks_davey_opus_and_the_models(tmp_path, monkeypatch):
    settings = Settings(_env_file=None, data_dir=tmp_path)

    async def faults():
        return {subject: state async for subject, state, remedy in check_voice(settings) if remedy}

    found = str([finding async for finding in check_voice(settings)])
    assert "libopus" in found and "will be fetched" in found and not await faults()
    half = Settings(_env_file=None, data_dir=tmp_path, speak_model="openai/tts-1")
    with patch("players.llm.provider.speech_prices", return_value=()):
        assert f"'{MOONSHINE.megabytes} MB" in str([it async for it in check_voice(half)])
    for path in (path for part in (MOONSHINE, *VOICES) for path in part.paths(settings.models_dir)):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("cut short")
    assert list(await faults()) == ["Speech models"]
    monkeypatch.setattr(install, "installed", lambda _: "0.2.3")
    assert "only works with 0.1.7" in (await faults())["Voice"]
