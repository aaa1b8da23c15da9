import json
import re
from pathlib import Path
from typing import Any

import pytest

from everwhile.clear import Vocabulary, VocabularyError
from everwhile.modules.vocabulary_files import base_layer, read_layers


def test_lists_append_mappings_merge_and_the_rest_replaces() -> None:
    first = {"units": ["kg"], "limits": {"max_statements": 3}, "approved_verbs": ["go"]}
    second = {"extends": "x", "units": ["HP", "kg"], "approved_verbs": {"say": None}}
    vocabulary = Vocabulary(first, second)
    assert (vocabulary.data["units"], vocabulary.units) == (["kg", "HP"], {"kg", "hp"})
    assert (vocabulary.max_statements, vocabulary.max_message_bytes) == (3, 16384)
    assert vocabulary.data["approved_verbs"] == {"say": None}
    assert "extends" not in vocabulary.data
    assert (first["units"], Vocabulary().data["units"]) == (["kg"], [])


@pytest.mark.parametrize(
    ("layer", "complaint"),
    [
        ({"connectors": ["in", True]}, "connectors[1]: expected text, got True (YAML reads"),
        ({"approved_synonyms": {False: "x"}}, "a key of approved_synonyms"),
        ({"hedges": "maybe"}, "hedges: expected a list"),
        ({"hedges": [" "]}, "hedges[0]: an entry cannot be blank"),
        ({"mode": "play"}, "mode: expected org or game"),
        ({"limits": {"max_statements": True}}, "limits.max_statements: expected a whole number"),
        ({"settings": {"allow_urls": "no"}}, "settings.allow_urls: expected true or false"),
        ({"ask_patterns": ["("]}, "ask_patterns[0]: not a regular expression"),
        ({"glossary": {"well": {"aliases": "hole"}}}, "glossary.well.aliases: expected a list"),
        ({"approved_verbs": {"go": {"params": ["x"]}}}, "approved_verbs.go.params[0]"),
        ({"version": {1}}, "version: JSON cannot hold"),
    ],
)
def test_an_unusable_vocabulary_names_its_key(layer: dict[str, Any], complaint: str) -> None:
    with pytest.raises(VocabularyError, match=re.escape(complaint)):
        Vocabulary(layer)


def test_a_chain_of_files_is_read_oldest_first(tmp_path: Path) -> None:
    (tmp_path / "old").mkdir()
    (tmp_path / "old/root.json").write_text('{"world": "root"}')
    (tmp_path / "old/parent.yaml").write_text("extends: root.json\nworld: parent")
    (tmp_path / "child.yaml").write_bytes(b"\xef\xbb\xbfextends: old/parent.yaml\r\nworld: child")
    worlds = [{"world": name} for name in ("root", "parent", "child")]
    assert read_layers(tmp_path / "child.yaml") == worlds


def test_a_served_vocabulary_reads_back_the_same(tmp_path: Path) -> None:
    data = Vocabulary(base_layer(), {"units": ["🪙"]}).data
    (tmp_path / "saved.json").write_text(json.dumps({"name": "mill", "vocabulary": data}))
    assert Vocabulary(*read_layers(tmp_path / "saved.json")).data == data


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"extends: words.yaml", "goes in a circle"),
        (b"extends: gone.yaml", "gone.yaml"),
        (b"extends: [a, b]", "expected one file name"),
        (b"units: [", "cannot be read"),
        (b"- kg", "expected a mapping"),
        (b"world: caf\xe9", "not UTF-8"),
    ],
)
def test_an_unusable_file_is_named(tmp_path: Path, content: bytes, complaint: str) -> None:
    (tmp_path / "words.yaml").write_bytes(content)
    with pytest.raises(VocabularyError, match=complaint) as caught:
        read_layers(tmp_path / "words.yaml")
    assert "words.yaml" in str(caught.value)
