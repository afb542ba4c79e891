"""A Llama model of random weights, small enough to make in a test, and a plain reading of it."""

import json

import ml_dtypes
import numpy as np
from safetensors.numpy import load_file, save_file
from scipy.special import expit, log_softmax, softmax
from tokenizers import ByteLevelBPETokenizer

from players.local.language_model import LANGUAGE_MODEL

WIDTH, HEADS, GROUPS, LAYERS, THETA = 128, 4, 2, 2, 1000
HEAD = WIDTH // HEADS


def write_tiny_llama(models):
    """Put it where the download would be, and give the paths of its files."""
    paths = tokenizer_path, config_path, weights_path = LANGUAGE_MODEL.paths(models)
    weights_path.parent.mkdir(parents=True)
    tokenizer = ByteLevelBPETokenizer()
    tokenizer.train_from_iterator([" sat tools watch doctor"] * 3, show_progress=False)
    tokenizer.save(str(tokenizer_path))
    config = {
        "hidden_size": WIDTH,
        "num_attention_heads": HEADS,
        "num_key_value_heads": GROUPS,
        "num_hidden_layers": LAYERS,
        "rms_norm_eps": 1e-5,
        "rope_theta": THETA,
    }
    config_path.write_text(json.dumps(config))
    shapes = {"embed_tokens": (tokenizer.get_vocab_size(), WIDTH), "norm": (WIDTH,)}
    for layer in range(LAYERS):
        own = {
            **dict.fromkeys(("input_layernorm", "post_attention_layernorm"), (WIDTH,)),
            **dict.fromkeys(("self_attn.q_proj", "self_attn.o_proj"), (WIDTH, WIDTH)),
            **dict.fromkeys(("self_attn.k_proj", "self_attn.v_proj"), (GROUPS * HEAD, WIDTH)),
            **dict.fromkeys(("mlp.gate_proj", "mlp.up_proj"), (192, WIDTH)),
            "mlp.down_proj": (WIDTH, 192),
        }
        shapes |= {f"layers.{layer}.{name}": shape for name, shape in own.items()}
    rng = np.random.default_rng(0)
    tensors = {
        f"model.{name}.weight": rng.normal(len(shape) == 1, 0.1, shape).astype(ml_dtypes.bfloat16)
        for name, shape in shapes.items()
    }
    save_file(tensors, weights_path)
    return paths


def exact_next_tokens(weights_path, tokens):
    """The log-chance of each next token, at full precision."""
    saved = {name[6:-7]: tensor.astype(float) for name, tensor in load_file(weights_path).items()}
    count = len(tokens)
    turns = np.exp(1j * np.arange(count)[:, None] * THETA ** -(np.arange(0, HEAD, 2) / HEAD))

    def normalised(state, name):
        return state / np.sqrt((state**2).mean(axis=-1, keepdims=True) + 1e-5) * saved[name]

    def heads(state, name, is_turned=True):
        split = (state @ saved[name].T).reshape(count, -1, HEAD).transpose(1, 0, 2)
        if is_turned:
            turned = (split[..., : HEAD // 2] + 1j * split[..., HEAD // 2 :]) * turns
            split = np.concatenate((turned.real, turned.imag), axis=-1)
        return split.repeat(HEADS // len(split), axis=0)

    state = saved["embed_tokens"][list(tokens)]
    for name in (f"layers.{layer}" for layer in range(LAYERS)):
        read = normalised(state, f"{name}.input_layernorm")
        queries, keys = (heads(read, f"{name}.self_attn.{part}_proj") for part in "qk")
        fits = queries @ keys.transpose(0, 2, 1) / HEAD**0.5 - 1e9 * (1 - np.tri(count))
        mixed = softmax(fits, axis=-1) @ heads(read, f"{name}.self_attn.v_proj", is_turned=False)
        state += mixed.transpose(1, 0, 2).reshape(count, -1) @ saved[f"{name}.self_attn.o_proj"].T
        read = normalised(state, f"{name}.post_attention_layernorm")
        gate, up = (read @ saved[f"{name}.mlp.{part}_proj"].T for part in ("gate", "up"))
        state += (gate * expit(gate) * up) @ saved[f"{name}.mlp.down_proj"].T
    return log_softmax(normalised(state[-1], "norm") @ saved["embed_tokens"].T)
