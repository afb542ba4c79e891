"""A small sentence encoder for words outside the table, fetched when one is first met."""

import logging
import time
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np

from players.local.table import Floats, unit

log = logging.getLogger(__name__)

MODEL = "Xenova/all-MiniLM-L6-v2"
_FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
_RETRY_SECONDS = 600
_PATIENCE_SECONDS = 5


class Encoder:
    def __init__(self, models: Path) -> None:
        self._folder = models / MODEL.replace("/", "--")
        self._lock = Lock()
        self._parts: tuple[Any, Any] | None = None
        self._next_try = 0.0
        self._is_slow = False

    def is_ready(self) -> bool:
        """Whether the model can be had. The first call may download it."""
        if self._parts is not None:
            return True
        # The whole bot shares a few threads, so they must not all queue behind a slow download.
        if not self._lock.acquire(timeout=0 if self._is_slow else _PATIENCE_SECONDS):
            self._is_slow = True
            return False
        try:
            if self._parts is None and time.monotonic() >= self._next_try:
                self._parts = self._open()
        except Exception as error:  # The hub, its client and onnxruntime share no base.
            log.warning("Playing without %s, so rare words mean little: %s", MODEL, error)
            self._next_try = time.monotonic() + _RETRY_SECONDS
        finally:
            self._lock.release()
        return self._parts is not None

    def encode(self, text: str) -> Floats:
        """A unit vector."""
        if not self.is_ready() or self._parts is None:
            raise OSError(f"{MODEL} could not be loaded from {self._folder}.")
        tokenizer, session = self._parts
        ids = np.array([tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        return unit(session.run(None, inputs)[0][0].mean(axis=0))

    def _open(self) -> tuple[Any, Any]:
        for name in _FILES:
            if not (self._folder / name).exists():
                from huggingface_hub import hf_hub_download

                log.info("Fetching %s of %s (24 MB in all, once)", name, MODEL)
                hf_hub_download(MODEL, name, local_dir=self._folder)

        import onnxruntime
        from tokenizers import Tokenizer

        vocabulary, network = (str(self._folder / name) for name in _FILES)
        tokenizer = Tokenizer.from_file(vocabulary)
        tokenizer.no_padding()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_cpu_mem_arena = False
        return tokenizer, onnxruntime.InferenceSession(network, options)
