"""The published corpus, where a copy lies beside the checkout."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import pytest

from everwhile.clear import Vocabulary, check
from everwhile.modules.vocabulary_files import read_layers

CORPUS = Path(__file__).resolve().parents[3] / "shared" / "data" / "clear"

if not CORPUS.is_dir():
    pytest.skip("the CLEAR corpus is not at ../shared/data/clear", allow_module_level=True)

CASES = [json.loads(line) for line in (CORPUS / "cases.jsonl").read_bytes().splitlines()]


@cache
def vocabulary(name: str) -> Vocabulary:
    return Vocabulary(*read_layers(CORPUS / "vocab" / name))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_checker_agrees_with_the_corpus(case: dict[str, Any]) -> None:
    result = check(case["message"], vocabulary(case["vocabulary"]))
    statements = result.message.statements
    lines = {f"statement {statement.index}": statement.line for statement in statements}
    assert [
        {"rule": f.rule, "severity": f.severity, "line": lines.get(f.where), "where": f.where}
        for f in result.findings
    ] == case["findings"]
    assert (result.verdict == "PASS") == case["passed"]
    assert (result.score, result.mode) == (case["score"], case["mode"])
    assert [
        {"statement": s.index, "verb": s.verb, "args": msgspec.to_builtins(s.args)}
        for s in statements
        if s.type == "DO"
    ] == case["args"]
