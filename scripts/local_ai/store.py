"""Keeps slow models' results on disk, text by text, so that a rebuild computes only what is new."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from players.local.table import Floats

CACHE = Path(os.environ.get("LOCAL_AI_CACHE", Path.home() / ".cache" / "gamenight-build"))
_CHUNK = 2048


def remembered(name: str, texts: Sequence[str], compute: Callable[[list[str]], Floats]) -> Floats:
    """One row per text, computed in chunks that survive an interruption."""
    folder = CACHE / name.replace("/", "--")
    folder.mkdir(parents=True, exist_ok=True)
    rows: dict[str, Floats] = {}
    for path in sorted(folder.glob("*.npz")):
        with np.load(path) as chunk:
            rows.update(zip(chunk["texts"].tolist(), chunk["rows"], strict=True))
    missing = [text for text in dict.fromkeys(texts) if text not in rows]
    for start in range(0, len(missing), _CHUNK):
        batch = missing[start : start + _CHUNK]
        computed = compute(batch).astype(np.float16)
        partial = folder / "partial.tmp"
        with partial.open("wb") as file:
            np.savez(file, texts=batch, rows=computed)
        partial.rename(folder / f"{len(rows):07}.npz")
        rows.update(zip(batch, computed, strict=True))
        print(f"{name}: {start + len(batch)} of {len(missing)}", flush=True)
    return np.array([rows[text] for text in texts], dtype=np.float32)
