"""An embedder made from a sentence-transformers folder: tokenize, encode, pool, and cache."""

import hashlib
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

import msgspec
import numpy as np
from tokenizers import Tokenizer, Truncation

from everwhile.memory.arrays import Vectors
from everwhile.memory.bert import Bert
from everwhile.memory.vector_cache import STORED, VectorCache

# A text is embedded by this many of its first tokens. Keywords still see all of it.
MOST_TOKENS = 256
# Texts in one pass of the model: enough to keep its products efficient, and few enough that
# another resident's query does not wait long.
PASS_TEXTS = 12


class _Pooling(msgspec.Struct):
    pooling_mode_cls_token: bool = False


class _Settings(msgspec.Struct):
    prompts: dict[str, str] = {}


Shape = TypeVar("Shape", _Pooling, _Settings)


class Encoder:
    """Runs one pass at a time, so that many residents cannot take every core from the world."""

    def __init__(
        self, folder: Path, query_prefix: str, passage_prefix: str, cache: Path | None
    ) -> None:
        self._model = Bert(folder)
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.padding = None
        tokenizer.truncation = Truncation(max_length=min(MOST_TOKENS, self._model.longest))
        self._tokenizer = tokenizer.compile()
        self._by_first = _read(folder / "1_Pooling/config.json", _Pooling).pooling_mode_cls_token
        prompts = _read(folder / "config_sentence_transformers.json", _Settings).prompts
        self._query_prefix = prompts.get("query") or query_prefix
        self._passage_prefix = prompts.get("passage") or prompts.get("document") or passage_prefix
        self._lock = threading.Lock()
        # Running it now finds a missing weight while there is someone to tell.
        self._embed([""])
        self._cache = VectorCache(cache and cache / f"{self._fingerprint(folder)}.sqlite")

    def passages(self, texts: Sequence[str]) -> Vectors:
        texts = [self._passage_prefix + text for text in texts]
        distinct = list(dict.fromkeys(texts))
        vectors: dict[str, Vectors] = {}
        for start in range(0, len(distinct), PASS_TEXTS):
            batch = distinct[start : start + PASS_TEXTS]
            # Under one lock, so that what ten residents overheard is embedded once.
            with self._lock:
                vectors |= self._cache.get(batch)
                if new := [text for text in batch if text not in vectors]:
                    # Rounded as the cache will, so that a restart changes no ranking.
                    rounded = self._embed(new).astype(STORED).astype(np.float32)
                    made = dict(zip(new, rounded, strict=True))
                    self._cache.put(made)
                    vectors |= made
        return np.array([vectors[it] for it in texts], np.float32).reshape(-1, self._model.width)

    def query(self, text: str) -> Vectors:
        with self._lock:
            vector: Vectors = self._embed([self._query_prefix + text])[0]
        return vector

    def _embed(self, texts: Sequence[str]) -> Vectors:
        # The tokenizer refuses half a surrogate pair, which JSON can carry.
        whole = [text.encode(errors="replace").decode() for text in texts]
        states = self._model.encode([self._tokenizer.encode(text).ids for text in whole])
        pooled = np.array([it[0] if self._by_first else it.mean(axis=0) for it in states])
        pooled /= np.linalg.norm(pooled, axis=1, keepdims=True)
        return pooled

    def _fingerprint(self, folder: Path) -> str:
        """By content, since the model under a name or in a folder can be replaced."""
        with (folder / "model.safetensors").open("rb") as weights:
            digest = hashlib.file_digest(weights, "sha256")
        digest.update(f"{MOST_TOKENS} {self._by_first}".encode())
        return digest.hexdigest()[:16]


def _read(path: Path, shape: type[Shape]) -> Shape:
    return msgspec.json.decode(path.read_bytes(), type=shape) if path.is_file() else shape()
