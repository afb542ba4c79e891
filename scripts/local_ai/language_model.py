"""What a small language model expects after each word."""

import copy
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from players.local.table import Floats
from scripts.local_ai.store import remembered

_BATCH = 96


@dataclass(frozen=True)
class Probe:
    """A prompt around one word: `before`, a space, the word, `after`."""

    name: str
    model: str
    before: str
    after: str

    def states(self, words: Sequence[str]) -> Floats:
        """The model's last hidden state at the end of each word's prompt."""
        return remembered(self.name, words, self._run)

    def first_tokens(self, words: Sequence[str]) -> list[int]:
        """The token with which the model would begin to write each word."""
        tokenizer, _ = _load(self.model)
        return [ids[0] for ids in tokenizer([f" {word}" for word in words])["input_ids"]]

    def chances(self, states: Floats) -> Floats:
        """The chance of each token coming next, from each state."""
        import torch

        head = _load(self.model)[1].get_output_embeddings()
        with torch.inference_mode():
            logits = head(torch.from_numpy(states).to(torch.bfloat16))
            return np.asarray(logits.float().softmax(dim=1))

    def _run(self, words: list[str]) -> Floats:
        import torch

        tokenizer, model = _load(self.model)
        tokens = tokenizer([f" {word}{self.after}" for word in words])["input_ids"]
        by_length = defaultdict(list)
        for index, ids in enumerate(tokens):
            by_length[len(ids)].append(index)
        states = np.zeros((len(words), model.config.hidden_size), dtype=np.float32)
        with torch.inference_mode():
            opening = tokenizer(self.before, return_tensors="pt")["input_ids"]
            shared = model.base_model(opening, use_cache=True).past_key_values
            for group in by_length.values():
                for start in range(0, len(group), _BATCH):
                    batch = group[start : start + _BATCH]
                    past = copy.deepcopy(shared)
                    past.batch_repeat_interleave(len(batch))
                    ids = torch.tensor([tokens[index] for index in batch])
                    hidden = model.base_model(ids, past_key_values=past).last_hidden_state
                    states[batch] = hidden[:, -1].float().numpy()
        return states


@cache
def _load(name: str) -> tuple[Any, Any]:
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer

    model = AutoModelForCausalLM.from_pretrained(name, dtype=torch.bfloat16)
    return AutoTokenizer.from_pretrained(name), model.eval()


_LARGE = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
_SMALL = "HuggingFaceTB/SmolLM2-360M-Instruct"
_LIST = "Word associations (each word, then related words):\n\n- kettle: tea, boil, steam\n-"

RELATED = Probe("lm-related", _LARGE, _LIST, ":")
RELATED_SMALL = Probe("lm-related-m", _SMALL, _LIST, ":")
FOLLOWING = Probe("lm-next", _SMALL, "Common two-word phrases: traffic jam, full moon,", "")
