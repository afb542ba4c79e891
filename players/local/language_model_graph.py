"""Turns a Llama model's safetensors into an 8-bit ONNX graph, a tensor at a time, with no PyTorch.

The graph reads `tokens` at `positions`. Each token sees what `mask` lets it see of the `past` and
of the other tokens, so one run can read several unrelated texts. It gives `scores`, the log-chance
of every next token after each `wanted` token, and `present`, which can be a later run's `past`.
"""

import json
from pathlib import Path
from typing import BinaryIO

import numpy as np
import onnx  # Importing it also teaches numpy the bfloat16 in which models are published.
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open
from scipy.linalg import hadamard

from players.local.table import Floats

_PAGE = 4096
_BLOCK = 64
_ROTATION = (hadamard(_BLOCK) / np.sqrt(_BLOCK)).astype(np.float32)
_WEIGHT_STEPS = 63
"""With more, the sums overflow on processors that have AVX2 and no VNNI."""


def convert(source: Path, graph: Path) -> None:
    """Read config.json and model.safetensors in `source`. The file `graph` is written last."""
    with graph.with_suffix(".weights").open("wb") as weights:
        model = _LlamaGraph(source, weights).build()
    partial = graph.with_suffix(".partial")
    partial.write_bytes(model.SerializeToString())
    partial.replace(graph)


class _LlamaGraph:
    """Builds the graph. A `str` here names one of its values."""

    def __init__(self, source: Path, weights: BinaryIO) -> None:
        config = json.loads((source / "config.json").read_bytes())
        self._tensors = source / "model.safetensors"
        self._layers: int = config["num_hidden_layers"]
        self._heads: int = config["num_attention_heads"]
        self._groups: int = config["num_key_value_heads"]
        self._width: int = config["hidden_size"] // self._heads
        self._epsilon: float = config["rms_norm_eps"]
        self._theta: float = config["rope_theta"]
        self._weights = weights
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def build(self) -> onnx.ModelProto:
        embeddings, scales = _rounded(self._read("embed_tokens"), 127)
        rows = self._op("Gather", self._stored(embeddings), "tokens")
        state = self._op("Cast", rows, to=TensorProto.FLOAT)
        state = self._op("Mul", state, self._op("Gather", self._stored(scales), "tokens"))
        turns = self._turns()
        present: list[str] = []
        for layer in range(self._layers):
            state = self._op("Add", state, self._attention(state, layer, turns, present))
            state = self._op("Add", state, self._feed_forward(state, layer))
        state = self._normalised(self._op("Gather", state, "wanted"), "norm")
        logits = self._linear(state, self._read("embed_tokens"))
        self._nodes.append(helper.make_node("LogSoftmax", [logits], ["scores"]))
        self._nodes.append(helper.make_node("Concat", present, ["present"], axis=0))
        memory = [2 * self._layers * self._groups, None, self._width]
        declared, whole, real = helper.make_tensor_value_info, TensorProto.INT64, TensorProto.FLOAT
        inputs = [declared(name, whole, [None]) for name in ("tokens", "positions", "wanted")]
        inputs += [declared("mask", real, [None, None]), declared("past", real, memory)]
        outputs = [declared("scores", real, [None, None]), declared("present", real, memory)]
        graph = helper.make_graph(self._nodes, "llama", inputs, outputs, self._constants)
        versions = [helper.make_opsetid("", 18), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=9)

    def _attention(self, state: str, layer: int, turns: tuple[str, str], present: list[str]) -> str:
        name, groups, width = f"layers.{layer}.self_attn", self._groups, self._width
        state = self._normalised(state, f"layers.{layer}.input_layernorm")
        matrices = [self._read(f"{name}.{part}_proj") for part in "qkv"]
        matrices[0] /= np.sqrt(width)
        heads = self._reshaped(self._linear(state, np.vstack(matrices)), 0, -1, width)
        heads = self._op("Transpose", heads, perm=[1, 0, 2])
        turned = self._turned(self._sliced(heads, 0, -groups), turns)
        queries = self._reshaped(self._sliced(turned, 0, -groups), groups, -1, width)
        new = self._sliced(turned, -groups, _PAGE), self._sliced(heads, -groups, _PAGE)
        seen = []
        for part in new:
            start = len(present) * groups
            seen.append(
                self._op("Concat", self._sliced("past", start, start + groups), part, axis=1)
            )
            present.append(part)
        fits = self._op("MatMul", queries, self._op("Transpose", seen[0], perm=[0, 2, 1]))
        mask = self._op("Tile", "mask", self._whole(self._heads // groups, 1))
        mixed = self._op("MatMul", self._op("Softmax", self._op("Add", fits, mask)), seen[1])
        mixed = self._op("Transpose", self._reshaped(mixed, self._heads, -1, width), perm=[1, 0, 2])
        return self._linear(self._reshaped(mixed, 0, -1), self._read(f"{name}.o_proj"))

    def _feed_forward(self, state: str, layer: int) -> str:
        name = f"layers.{layer}.mlp"
        state = self._normalised(state, f"layers.{layer}.post_attention_layernorm")
        gate, up = (self._linear(state, self._read(f"{name}.{p}_proj")) for p in ("gate", "up"))
        opened = self._op("Mul", self._op("Mul", gate, self._op("Sigmoid", gate)), up)
        return self._linear(opened, self._read(f"{name}.down_proj"))

    def _turns(self) -> tuple[str, str]:
        """The cosines and signed sines by which rotary embeddings mark each position."""
        speeds = self._theta ** -(np.arange(0, self._width, 2, dtype=np.float32) / self._width)
        places = self._op("Cast", self._reshaped("positions", -1, 1), to=TensorProto.FLOAT)
        angles = self._op("Mul", places, self._constant(np.concatenate((-speeds, speeds))))
        return self._op("Cos", angles), self._op("Sin", angles)

    def _turned(self, heads: str, turns: tuple[str, str]) -> str:
        half = self._width // 2
        halves = self._sliced(heads, half, 2 * half, axis=2), self._sliced(heads, 0, half, axis=2)
        swapped = self._op("Concat", *halves, axis=2)
        return self._op("Add", self._op("Mul", heads, turns[0]), self._op("Mul", swapped, turns[1]))

    def _normalised(self, state: str, name: str) -> str:
        gains = self._constant(self._read(name))
        return self._op("SimplifiedLayerNormalization", state, gains, epsilon=self._epsilon)

    def _linear(self, state: str, matrix: Floats) -> str:
        """The product with a matrix's transpose, in whole numbers. It spoils `matrix`.

        A few of a token's values are huge, and rounding would wipe out the rest. So both sides
        are first rotated alike, which spreads those values out and leaves the product as it was.
        """
        for row in range(0, len(matrix), _PAGE):
            blocks = matrix[row : row + _PAGE].reshape(-1, _BLOCK)
            blocks[:] = blocks @ _ROTATION
        steps, scales = _rounded(matrix, _WEIGHT_STEPS)
        state = self._op("MatMul", self._reshaped(state, -1, _BLOCK), self._constant(_ROTATION))
        state = self._reshaped(state, -1, matrix.shape[1])
        largest = self._op("ReduceMax", self._op("Abs", state), self._whole(1))
        step = self._constant(np.array(1 / 127, np.float32))
        zero = self._constant(np.array(128, np.uint8))
        rounded = self._op("QuantizeLinear", self._op("Div", state, largest), step, zero)
        factors = rounded, self._stored(steps.T), step, self._constant(scales[:, 0]), zero
        product = self._op("MatMulIntegerToFloat", *factors, domain="com.microsoft")
        return self._op("Mul", product, largest)

    def _read(self, name: str) -> Floats:
        # Opened afresh, so that the pages already read leave this process's memory.
        with safe_open(self._tensors, "numpy") as tensors:
            return np.asarray(tensors.get_tensor(f"model.{name}.weight"), dtype=np.float32)

    def _reshaped(self, value: str, *shape: int) -> str:
        return self._op("Reshape", value, self._whole(*shape))

    def _sliced(self, value: str, start: int, end: int, axis: int = 0) -> str:
        return self._op("Slice", value, *map(self._whole, (start, end, axis)))

    def _op(
        self, kind: str, *inputs: str, domain: str = "", **attributes: float | list[int]
    ) -> str:
        name = f"value{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, inputs, [name], domain=domain))
        self._nodes[-1].attribute.extend(
            helper.make_attribute(*pair) for pair in attributes.items()
        )
        return name

    def _whole(self, *numbers: int) -> str:
        return self._constant(np.array(numbers, dtype=np.int64))

    def _constant(self, array: NDArray[np.generic]) -> str:
        self._constants.append(numpy_helper.from_array(array, f"constant{len(self._constants)}"))
        return self._constants[-1].name

    def _stored(self, array: NDArray[np.generic]) -> str:
        """A constant that goes straight to the weights file."""
        offset = self._weights.seek(-self._weights.tell() % _PAGE, 1)
        self._weights.write(np.ascontiguousarray(array).data)
        tensor = TensorProto(
            name=f"constant{len(self._constants)}",
            dims=array.shape,
            data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
            data_location=TensorProto.EXTERNAL,
        )
        place = {
            "location": Path(self._weights.name).name,
            "offset": offset,
            "length": array.nbytes,
        }
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        self._constants.append(tensor)
        return tensor.name


def _rounded(matrix: Floats, most: int) -> tuple[NDArray[np.int8], Floats]:
    """Whole steps up to `most`, and each row's size of step. It spoils `matrix`."""
    scales = np.maximum(matrix.max(axis=-1), -matrix.min(axis=-1))[..., None].clip(min=1e-9) / most
    matrix /= scales
    return np.rint(matrix, out=matrix).astype(np.int8), scales
