"""A small sentence encoder for words outside the table, fetched when one is first met."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from players.downloads import Download, OptionalModel
from players.local.table import Floats, unit

MODEL = "Xenova/all-MiniLM-L6-v2"
ENCODER = Download(
    MODEL,
    "751bff37182d3f1213fa05d7196b954e230abad9",
    ("tokenizer.json", "onnx/model_quantized.onnx"),
    24,
)


class Encoder:
    """Turns any English text into a vector of its meaning."""

    def __init__(self, models: Path) -> None:
        self._folder = ENCODER.folder(models)
        self._model = OptionalModel(ENCODER, models, _load)

    def is_ready(self) -> bool:
        """Whether the model is loaded. The first call starts its download."""
        return self._model.get() is not None

    def encode(self, text: str) -> Floats:
        """The text's unit vector."""
        if (encode := self._model.get()) is None:
            raise OSError(f"{MODEL} could not be loaded from {self._folder}.")
        return encode(text)


def _load(paths: list[Path]) -> Callable[[str], Floats]:
    import onnxruntime
    from tokenizers import Tokenizer

    vocabulary, network = map(str, paths)
    tokenizer = Tokenizer.from_file(vocabulary)
    tokenizer.no_padding()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    session = onnxruntime.InferenceSession(network, options)

    def encode(text: str) -> Floats:
        ids = np.array([tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        return unit(session.run(None, inputs)[0][0].mean(axis=0))

    return encode
