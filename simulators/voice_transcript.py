"""A written record of what is played into a loopback call."""

from dataclasses import dataclass

from bot.voice import audio, speech_queue
from bot.voice.call import HOST_VOICE
from bot.voice.engines import LocalSynthesizer
from bot.voice.playback import Clip

HOST, EFFECT = "Host", "Sound"
_EFFECTS = {"(ding)": audio.DING, "(buzzer)": audio.BUZZER, "(ticks)": audio.TICKS}


@dataclass
class TranscriptLine:
    """One thing that could be heard, unless it was cut short."""

    speaker: str
    text: str
    is_whole: bool = True

    def __str__(self):
        return f"{self.speaker}: {self.text}{'' if self.is_whole else ' [cut short]'}"


class Transcript(list):
    """What the bot has begun to play, in order, and whatever people's words are noted with it."""

    def note(self, speaker, text):
        self.append(TranscriptLine(speaker, text))

    def by(self, speaker=HOST, since=0):
        return [line.text for line in self[since:] if line.speaker == speaker and line.is_whole]

    def __str__(self):
        return "\n".join(map(str, self))

    def replacements(self, engines):
        """The patches that keep it. Without `engines`, the local voices speak."""
        transcript, synthesizer = self, type(engines) if engines else LocalSynthesizer
        sounds = [(samples, EFFECT, name) for name, samples in _EFFECTS.items()]

        async def say(engine, text, voice, say=synthesizer.say):
            samples = await say(engine, text, voice)
            if engines and voice == HOST_VOICE:
                samples = samples[: len(samples) // 4]  # The host says a lot, and tests are quick.
            sounds.append((samples, HOST if voice == HOST_VOICE else f"Voice {voice}", text))
            return samples

        class TranscribedClip(Clip):
            """A clip that enters the transcript when it is played."""

            def __init__(self, samples):
                super().__init__(samples)
                speaker, text = next(rest for sound, *rest in sounds if sound is samples)
                self._line = TranscriptLine(speaker, text, is_whole=False)
                transcript.append(self._line)

            def read(self):
                frame = super().read()
                self._line.is_whole = not frame
                return frame

        return [(synthesizer, "say", say), (speech_queue, "Clip", TranscribedClip)]
