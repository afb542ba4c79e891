"""Pronunciation by espeak-ng, from the optional `piper-tts`. Being GPL, it has its own process."""

import json
import subprocess
import sys
from threading import Lock


class Espeak:
    """A child process that turns text into phonemes."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._process = subprocess.Popen(
            [sys.executable, "-P", __file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def phonemes(self, text: str, accent: str) -> str:
        """Blocks. Raises `OSError` if the process has died."""
        asks, answers = self._process.stdin, self._process.stdout
        assert asks and answers
        with self._lock:
            print(json.dumps([accent, text]), file=asks, flush=True)
            answer = answers.readline()
        if not answer:
            raise BrokenPipeError("espeak-ng has stopped")
        return str(json.loads(answer))

    def close(self) -> None:
        with self._lock:
            self._process.kill()
            self._process.communicate()


def _serve() -> None:
    from piper.phonemize_espeak import EspeakPhonemizer

    engine = EspeakPhonemizer()
    for line in sys.stdin:
        sentences = engine.phonemize(*json.loads(line))
        print(json.dumps(" ".join(map("".join, sentences))), flush=True)


if __name__ == "__main__":
    _serve()
