import json
import os
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from safetensors.numpy import save_file

from everwhile.memory import (
    DEFAULT_EMBEDDER,
    EmbedderError,
    Memories,
    Memory,
    default_embedder,
    download_size,
    embedder,
)
from everwhile.memory.bert import Bert

VOCABULARY = ["[UNK]", "[CLS]", "[SEP]", "key", "well", "rain"]
WIDTH = 8
PATIENCE = 10


def tiny_model(folder, seed=0):
    """A BERT of one layer with random weights."""
    dice = np.random.default_rng(seed)
    tables = {"word": len(VOCABULARY), "position": 16, "token_type": 2}
    shapes = {f"embeddings.{it}_embeddings.weight": (rows, WIDTH) for it, rows in tables.items()}
    layer = "encoder.layer.0"
    dense = ["attention.self.query", "attention.self.key", "attention.self.value"]
    for name in [*dense, "attention.output.dense", "intermediate.dense", "output.dense"]:
        shapes |= {f"{layer}.{name}.weight": (WIDTH, WIDTH), f"{layer}.{name}.bias": (WIDTH,)}
    for name in ["embeddings", f"{layer}.attention.output", f"{layer}.output"]:
        shapes |= {f"{name}.LayerNorm.weight": (WIDTH,), f"{name}.LayerNorm.bias": (WIDTH,)}
    weights = {name: dice.standard_normal(shape, np.float32) for name, shape in shapes.items()}
    config = {
        "model_type": "bert",
        "hidden_size": WIDTH,
        "num_hidden_layers": 1,
        "num_attention_heads": 2,
        "max_position_embeddings": 16,
    }
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
        "model": {
            "type": "WordPiece",
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": {word: number for number, word in enumerate(VOCABULARY)},
        },
    }
    folder.mkdir(exist_ok=True)
    save_file(weights, folder / "model.safetensors")
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    return str(folder)


@pytest.fixture
def model(tmp_path):
    return tiny_model(tmp_path / "model")


@pytest.fixture
def encoded(monkeypatch):
    """The texts that reach the model itself, other than the empty one that checks it."""
    seen, encode = [], Bert.encode

    def spy(self, texts):
        seen.extend(text for text in texts if len(text) > 2)
        return encode(self, texts)

    monkeypatch.setattr(Bert, "encode", spy)
    return seen


class Flat:
    """An embedder to which all texts are alike, and which calls `before` first."""

    def __init__(self, before):
        self.before = before

    def passages(self, texts):
        self.before()
        return np.ones((len(texts), 1), np.float32)

    def query(self, text):
        return np.ones(1, np.float32)


def test_the_default_model_finds_a_memory_that_shares_no_word_with_the_query():
    try:
        real = embedder(download=True)
    except EmbedderError as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(error))
    memories = Memories(real)
    texts = ["My puppy has a fever.", "The roof leaks.", "Bread costs two coins.", "Ada sang."]
    for number, text in enumerate(texts):
        memories.add(Memory(number, number, text))
    assert memories.recall("Whose dog is ill?", now=9, budget=99)[0].id == 0
    assert memories.recall("price of food", now=9, budget=99)[0].id == 2


def test_a_text_s_vector_does_not_depend_on_the_texts_beside_it(model):
    loaded = embedder(model, download=False)
    texts = ["key", "well rain " * 500, "", "half a pair \ud83d", "key"]
    alone = np.concatenate([loaded.passages([text]) for text in texts])
    assert loaded.passages(texts) == pytest.approx(alone, abs=1e-3)
    assert np.linalg.norm(alone, axis=1) == pytest.approx(1, abs=1e-3)


def test_a_text_is_embedded_once_across_restarts_until_the_cache_is_deleted(
    model, encoded, tmp_path
):
    def start():
        return embedder(model, download=False, cache=tmp_path / "cache").passages(["key", "rain"])

    first = start()
    assert np.array_equal(start(), first)
    assert len(encoded) == 2
    shutil.rmtree(tmp_path / "cache")
    assert np.array_equal(start(), first)
    assert len(encoded) == 4


def test_new_weights_under_an_old_name_do_not_get_the_old_vectors(tmp_path):
    def vector(seed):
        name = tiny_model(tmp_path / "model", seed)
        return embedder(name, download=False, cache=tmp_path / "cache").passages(["key"])

    assert not np.allclose(vector(1), vector(2))


def test_a_damaged_cache_is_reported_and_done_without(model, tmp_path, caplog):
    cache = tmp_path / "cache"
    wanted = embedder(model, download=False, cache=cache).passages(["key"])
    for file in cache.iterdir():
        file.write_bytes(b"not a database" * 100)
    assert np.array_equal(embedder(model, download=False, cache=cache).passages(["key"]), wanted)
    assert "may be deleted" in caplog.text


@pytest.mark.parametrize("file", ["config.json", "tokenizer.json", "model.safetensors"])
def test_a_broken_or_missing_file_of_a_model_is_explained(model, tmp_path, file):
    (tmp_path / "model" / file).write_text("{}")
    with pytest.raises(EmbedderError, match="cannot be used"):
        embedder(model, download=False)
    (tmp_path / "model" / file).unlink()
    with pytest.raises(EmbedderError, match=f"has no {file}"):
        embedder(model, download=False)


def test_a_folder_that_is_not_there_is_explained(tmp_path):
    with pytest.raises(EmbedderError, match="neither a folder nor"):
        embedder(str(tmp_path / "absent"), download=False)


def test_nothing_is_fetched_without_consent_and_a_failed_fetch_is_explained(monkeypatch):
    def unreachable(*arguments, **options):
        raise ConnectionError("no route")

    monkeypatch.setattr("huggingface_hub.snapshot_download", unreachable)
    assert embedder("nobody/nothing", download=False) is None
    with pytest.raises(EmbedderError, match="could not be fetched: no route"):
        embedder("nobody/nothing", download=True)


def test_each_language_has_a_default_whose_size_is_known():
    assert default_embedder("en-GB") == DEFAULT_EMBEDDER != default_embedder("zh")
    assert download_size(default_embedder("zh")) > download_size() > 0


def test_adding_neither_embeds_nor_waits_for_a_recall_that_is_embedding():
    began, may_end = threading.Event(), threading.Event()

    def hold():
        began.set()
        assert may_end.wait(PATIENCE)

    memories = Memories(Flat(hold))
    memories.add(Memory(1, 0, "It rained."))
    assert not began.is_set()
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(memories.recall, "rain", now=0, budget=99)
        assert began.wait(PATIENCE)
        memories.add(Memory(2, 0, "It snowed."))
        memories.forget(1)
        may_end.set()
        assert [it.id for it in slow.result()] == [1]
    assert [it.id for it in memories.recall("rain", now=0, budget=99)] == [2]


def test_nothing_is_lost_when_an_embedder_fails_once():
    failures = [MemoryError()]

    def fail_once():
        if failures:
            raise failures.pop()

    memories = Memories(Flat(fail_once))
    memories.add(Memory(1, 0, "It rained."))
    with pytest.raises(MemoryError):
        memories.prepare()
    assert [it.id for it in memories.recall("rain", now=0, budget=99)] == [1]


def test_one_character_shared_by_chance_does_not_outweigh_meaning():
    class Fires:
        def query(self, text):
            return np.eye(2, dtype=np.float32)[int("烧" in text or "灾" in text)]

        def passages(self, texts):
            return np.array([self.query(text) for text in texts])

    memories = Memories(Fires())
    memories.add(Memory(1, 0, "仓库昨晚烧了。"))
    memories.add(Memory(2, 0, "我买了火车票。"))
    assert memories.recall("火灾", now=0, budget=99)[0].id == 1
