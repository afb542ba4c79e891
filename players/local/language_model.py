"""A small language model that says how likely each next token is. It writes nothing itself."""

import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from filelock import FileLock

from players.downloads import Download
from players.local.table import Floats

Tokens = tuple[int, ...]
LANGUAGE_MODEL = Download(
    "HuggingFaceTB/SmolLM2-360M",
    "f8027fd0eaeea54caa13c31d31b9fdc459c38b49",
    ("tokenizer.json", "config.json", "model.safetensors"),
    726,
)
_GRAPH = "converted-1.onnx"
"""Its number must rise whenever the conversion changes."""


@dataclass(frozen=True)
class ReadTokens:
    """What the model has read, so that texts which begin alike are read only where they differ."""

    past: Floats
    places: dict[tuple[int, int], int] = field(default_factory=dict)
    """Each token's place in `past`, by the place of the token before it and its own number."""


class LanguageModel:
    """A converted model, run on one thread."""

    def __init__(self, tokenizer: Path, graph: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.encode_special_tokens = True
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_cpu_mem_arena = False
        options.enable_mem_pattern = False
        # This order of steps holds some 40 MB less at its peak.
        options.execution_order = onnxruntime.ExecutionOrder.PRIORITY_BASED
        self._session = onnxruntime.InferenceSession(graph, options)
        # Every thread keeps the most memory that it has ever used, so only this one runs the model.
        self._thread = ThreadPoolExecutor(1, "language-model")

    def tokens(self, text: str) -> Tokens:
        return tuple(self._tokenizer.encode(text).ids)

    def whole_words(self) -> list[str]:
        """The lower-case words that are one token after a space."""
        pieces = (
            self._tokenizer.decode([token]) for token in range(self._tokenizer.get_vocab_size())
        )
        return [piece[1:] for piece in pieces if re.fullmatch(" [a-z]+", piece)]

    def nothing_read(self) -> ReadTokens:
        heads, _, width = self._session.get_inputs()[-1].shape
        return ReadTokens(np.zeros((heads, 0, width), dtype=np.float32))

    def read(self, text: Tokens, read: ReadTokens) -> ReadTokens:
        """What has been read once `text` is added."""
        places = dict(read.places)
        present = self._run("present", [text], read.past, places)
        return ReadTokens(np.concatenate((read.past, present), axis=1), places)

    def next_tokens(self, texts: Sequence[Tokens], read: ReadTokens) -> Floats:
        """The log-chance of every token after each text, in one run.

        No text may be empty, or be held whole by `read` already.
        """
        return self._run("scores", texts, read.past, dict(read.places))

    def _run(
        self, output: str, texts: Sequence[Tokens], past: Floats, places: dict[tuple[int, int], int]
    ) -> Floats:
        """One of the graph's outputs. `places` takes in the new tokens."""
        known = len(places)
        new: list[tuple[int, list[int]]] = []
        ends = []
        for text in texts:
            path = [-1]
            for token in text:
                path.append(places.setdefault((path[-1], token), len(places)))
                if path[-1] == known + len(new):
                    new.append((token, path[1:]))
            ends.append(path[-1] - known)
        mask = np.full((len(new), len(places)), -np.inf, dtype=np.float32)
        for row, (_, path) in enumerate(new):
            mask[row, path] = 0
        inputs = {
            "tokens": np.array([token for token, _ in new], dtype=np.int64),
            "positions": np.array([len(path) - 1 for _, path in new], dtype=np.int64),
            "wanted": np.array(ends, dtype=np.int64),
            "mask": mask,
            "past": past,
        }
        return np.asarray(self._thread.submit(self._session.run, [output], inputs).result()[0])


def load_language_model(paths: list[Path]) -> LanguageModel:
    """Load the files of `LANGUAGE_MODEL`. The first time, that takes a few seconds more."""
    tokenizer = paths[0]
    graph = tokenizer.with_name(_GRAPH)
    if not graph.exists():
        from players.local.language_model_graph import convert

        with FileLock(graph.with_suffix(".lock")):
            if not graph.exists():
                convert(graph.parent, graph)
    return LanguageModel(tokenizer, graph)
