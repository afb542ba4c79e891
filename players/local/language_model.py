"""A small language model that says how likely each next token is. It writes nothing itself."""

import re
from collections.abc import Sequence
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


@dataclass
class ReadTokens:
    """What the model has read, so that texts which begin alike are read only where they differ."""

    past: Floats
    places: dict[tuple[int, int], int] = field(default_factory=dict)
    """Each token's place in `past`, by the place of the token before it and its own number."""

    def copy(self) -> "ReadTokens":
        return ReadTokens(self.past, dict(self.places))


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
        self._session = onnxruntime.InferenceSession(graph, options)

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

    def next_tokens(self, texts: Sequence[Tokens], read: ReadTokens) -> Floats:
        """The log-chance of every token after each text, in one run. `read` takes the texts in.

        No text may be empty, or be held whole by `read` already.
        """
        known = len(read.places)
        new: list[tuple[int, list[int]]] = []
        ends = []
        for text in texts:
            path = [-1]
            for token in text:
                path.append(read.places.setdefault((path[-1], token), len(read.places)))
                if path[-1] == known + len(new):
                    new.append((token, path[1:]))
            ends.append(path[-1] - known)
        mask = np.full((len(new), len(read.places)), -np.inf, dtype=np.float32)
        for row, (_, path) in enumerate(new):
            mask[row, path] = 0
        inputs = {
            "tokens": np.array([token for token, _ in new], dtype=np.int64),
            "positions": np.array([len(path) - 1 for _, path in new], dtype=np.int64),
            "wanted": np.array(ends, dtype=np.int64),
            "mask": mask,
            "past": read.past,
        }
        scores, present = self._session.run(None, inputs)
        read.past = np.concatenate((read.past, present), axis=1)
        return np.asarray(scores)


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
