"""A BERT encoder in NumPy, which runs the hub's small embedding models as they are published.

A whole framework would add hundreds of megabytes and seconds of import to these few products of
matrices.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from safetensors import safe_open

from everwhile.memory.arrays import Vectors

WORD_TABLE = "embeddings.word_embeddings.weight"
# The published approximation of GELU by tanh, which NumPy has, in place of erf, which it lacks.
GELU_SCALE = 0.7978845608
GELU_CUBIC = 0.044715


class _Config(msgspec.Struct):
    model_type: str
    hidden_size: int
    num_hidden_layers: int
    num_attention_heads: int
    max_position_embeddings: int
    hidden_act: str = "gelu"
    layer_norm_eps: float = 1e-12


class Bert:
    """The model in a folder that holds `config.json` and `model.safetensors`."""

    def __init__(self, folder: Path) -> None:
        config = msgspec.json.decode((folder / "config.json").read_bytes(), type=_Config)
        if (config.model_type, config.hidden_act) != ("bert", "gelu"):
            raise ValueError(f"it is a {config.model_type} model, and only plain BERT can be run")
        self._config = config
        self.width = config.hidden_size
        self.longest = config.max_position_embeddings
        stored: Any = safe_open(folder / "model.safetensors", framework="np")
        # Most of a multilingual model is this table, so its rows stay on disk until wanted.
        self._words = stored.get_slice(WORD_TABLE)
        self._weights: dict[str, Vectors] = {
            name: stored.get_tensor(name).astype(np.float32, copy=False)
            for name in set(stored.keys()) - {WORD_TABLE}
        }

    def encode(self, texts: Sequence[Sequence[int]]) -> list[Vectors]:
        """A vector for each token of each text. The texts lie end to end, so nothing is padded."""
        bounds = list(accumulate(map(len, texts), initial=0))
        states = self._embed(texts)
        for number in range(self._config.num_hidden_layers):
            states = self._layer(f"encoder.layer.{number}", states, bounds)
        return [states[start:end] for start, end in pairwise(bounds)]

    def _embed(self, texts: Sequence[Sequence[int]]) -> Vectors:
        rows = [self._words[token : token + 1] for text in texts for token in text]
        places = [place for text in texts for place in range(len(text))]
        states = np.concatenate(rows, dtype=np.float32)
        states += self._weights["embeddings.position_embeddings.weight"][places]
        states += self._weights["embeddings.token_type_embeddings.weight"][0]
        return self._norm("embeddings", states)

    def _layer(self, name: str, states: Vectors, bounds: Sequence[int]) -> Vectors:
        attended = self._attend(f"{name}.attention.self", states, bounds)
        states = states + self._linear(f"{name}.attention.output.dense", attended)
        states = self._norm(f"{name}.attention.output", states)
        wide = _gelu(self._linear(f"{name}.intermediate.dense", states))
        return self._norm(f"{name}.output", states + self._linear(f"{name}.output.dense", wide))

    def _attend(self, name: str, states: Vectors, bounds: Sequence[int]) -> Vectors:
        by_head = len(states), self._config.num_attention_heads, -1
        queries, keys, values = (
            self._linear(f"{name}.{part}", states).reshape(by_head).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        queries *= queries.shape[-1] ** -0.5
        mixed = np.empty_like(values)
        for start, end in pairwise(bounds):
            shares = queries[:, start:end] @ keys[:, start:end].swapaxes(1, 2)
            shares = np.exp(shares - shares.max(axis=-1, keepdims=True))
            mixed[:, start:end] = shares @ values[:, start:end] / shares.sum(-1, keepdims=True)
        return mixed.swapaxes(0, 1).reshape(states.shape)

    def _linear(self, name: str, states: Vectors) -> Vectors:
        result = states @ self._weights[f"{name}.weight"].T
        result += self._weights[f"{name}.bias"]
        return result

    def _norm(self, name: str, states: Vectors) -> Vectors:
        states -= states.mean(axis=1, keepdims=True)
        states /= np.sqrt((states**2).mean(axis=1, keepdims=True) + self._config.layer_norm_eps)
        states *= self._weights[f"{name}.LayerNorm.weight"]
        states += self._weights[f"{name}.LayerNorm.bias"]
        return states


def _gelu(states: Vectors) -> Vectors:
    """Works in place: these are the model's widest arrays."""
    gate = np.square(states)
    gate *= GELU_SCALE * GELU_CUBIC
    gate += GELU_SCALE
    gate *= states
    np.tanh(gate, out=gate)
    gate += 1
    states *= gate
    states *= 0.5
    return states
