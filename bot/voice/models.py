"""The local speech models: fetched from the hub once, at fixed revisions."""

from pathlib import Path
from typing import Any

from bot.voice.memory import release_memory
from players.downloads import Download


def piper_voice(name: str) -> Download:
    """The download of a Piper voice, by a name such as en_US-john-medium."""
    stem = f"{name[:2]}/{name.replace('-', '/')}/{name}.onnx"
    revision = "787e2bde51f316fdd6727dbe37b765f37c766413"
    return Download("rhasspy/piper-voices", revision, (stem, f"{stem}.json"), 63)


MOONSHINE = Download(
    "onnx-community/moonshine-base-ONNX",
    "b1e9b6aae3c3c7298f10c3798393fdf38e8fbbad",
    (
        "tokenizer.json",
        "onnx/encoder_model_quantized.onnx",
        "onnx/decoder_model_merged_quantized.onnx",
    ),
    67,
)
SPEAKERS = ("en_US-ljspeech-medium", "en_US-john-medium", "en_US-kristin-medium")
VOICES = tuple(map(piper_voice, SPEAKERS))


def open_network(path: Path) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # onnxruntime's memory pool would keep, for every model, the memory of its longest sentence.
    options.enable_cpu_mem_arena = False
    # Otherwise Moonshine's embedding table is dequantized again for every token.
    options.add_session_config_entry("session.disable_quant_qdq", "1")
    # Prepacked weights are a little faster, but take 80 MB more.
    options.add_session_config_entry("session.disable_prepacking", "1")
    options.log_severity_level = 3
    network = onnxruntime.InferenceSession(path, options)
    release_memory()
    return network
