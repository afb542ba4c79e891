"""What `gamenight doctor` finds out about voice."""

import asyncio
from collections.abc import AsyncIterator
from importlib import import_module
from pathlib import Path

from bot.settings import Settings
from bot.voice import install
from bot.voice.models import MOONSHINE, VOICES
from games.wordforms import squash
from players.llm import provider
from players.llm.failures import ModelFailure

_PHRASE = "Is it a window?"
Found = tuple[str, str, str]
"""A subject, its state, and the remedy if it needs one."""


async def check_voice(settings: Settings) -> AsyncIterator[Found]:
    if fault := install.fault():
        is_wanted = install.installed("davey")
        yield ("Voice", str(fault), str(install.INSTALL) if is_wanted else "")
        return
    yield ("Voice encryption", f"davey {install.DAVEY}", "")
    yield _check_opus()
    for model in filter(None, (settings.listen_model, settings.speak_model)):
        yield await _check_hosted(model)
    if not (settings.listen_model and settings.speak_model):
        yield await _check_models(settings)


def _check_opus() -> Found:
    try:
        import_module("opuslib_next")  # This loads the library.
    except (ImportError, OSError, RuntimeError) as error:
        return "Opus", str(error), "Reinstall opuslib-next-bundled."
    return "Opus", "the bundled libopus loads", ""


async def _check_hosted(model: str) -> Found:
    try:
        prices = await asyncio.to_thread(provider.speech_prices, model)
    except ModelFailure as failure:
        return model, str(failure), "Correct GAMENIGHT_LISTEN_MODEL or GAMENIGHT_SPEAK_MODEL."
    caps = (
        "the dollar and call caps apply" if any(prices) else "no known price; the call cap applies"
    )
    return model, f"for speech, not called; {caps}", ""


async def _check_models(settings: Settings) -> Found:
    subject, models = "Speech models", settings.models_dir
    recognisers = () if settings.listen_model else (MOONSHINE,)
    voices = () if settings.speak_model else VOICES
    if missing := sum(part.megabytes for part in (*recognisers, *voices) if not part.is_in(models)):
        return subject, f"{missing} MB will be fetched for the first voice match", ""
    if not (recognisers and voices):
        return subject, "fetched, and not tried", ""
    remedy = f"Delete the speech models in {models}. The next voice match fetches them again."
    try:
        heard = await _say_and_recognise(models)
    except Exception as error:  # onnxruntime and tokenizers share no base class.
        return subject, str(error).partition("\n")[0], remedy
    if "window" not in squash(heard):
        return subject, f"said “{_PHRASE}” and heard “{heard}”", remedy
    pronouncer = "espeak-ng (GPL)" if install.installed("piper-tts") else "the dictionary"
    return subject, f"said a phrase, pronounced by {pronouncer}, and heard it back", ""


async def _say_and_recognise(models: Path) -> str:
    from bot.voice.audio import HEARD_RATE, SPOKEN_RATE, resample
    from bot.voice.engines import LocalRecogniser, LocalSynthesizer

    synthesizer = LocalSynthesizer(models)
    try:
        samples = resample(await synthesizer.say(_PHRASE, 1), SPOKEN_RATE, HEARD_RATE)
    finally:
        synthesizer.close()
    recognition = await LocalRecogniser(models).recognise(samples)
    return " ".join(word.text for word in recognition.words)
