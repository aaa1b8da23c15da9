"""`everwhile check`: the CLEAR checker, for files."""

import json
import sys
from pathlib import Path
from typing import Annotated, TextIO

import msgspec
from cyclopts import Parameter

from everwhile import clear
from everwhile.modules.vocabulary_files import base_layer, read_layers

PASSED, FAILED, UNUSABLE = 0, 1, 2


def check(
    *files: Annotated[str, Parameter(allow_leading_hyphen=True)],
    vocabulary: Path | None = None,
    as_json: Annotated[bool, Parameter(name="--json", negative=())] = False,
) -> None:
    """Check CLEAR messages. Exits 0 if all pass, 1 if one fails, and 2 if an input is unusable.

    Parameters
    ----------
    files
        Files of one message each; - is standard input.
    vocabulary
        A YAML or JSON vocabulary, or a saved GET /v0/vocabulary. Default: Everwhile's base.
    as_json
        Print each result as one line of JSON.
    """
    for name in files:
        if name.startswith("-") and name != "-":
            sys.exit(_complain(f"unknown option {name}; see everwhile check --help"))
    if not files:
        sys.exit(_complain("name a file to check, or - for standard input"))
    try:
        words = _load(vocabulary)
    except clear.VocabularyError as error:
        sys.exit(_complain(str(error)))
    sys.exit(max(_check_file(name, words, as_json) for name in files))


def _load(path: Path | None) -> clear.Vocabulary:
    layers = read_layers(path) if path else [base_layer()]
    try:
        return clear.Vocabulary(*layers)
    except clear.VocabularyError as error:
        inherited = " (or a file it extends)" if len(layers) > 1 else ""
        raise clear.VocabularyError(f"{path}{inherited}: {error}") from error


def _check_file(name: str, vocabulary: clear.Vocabulary, as_json: bool) -> int:
    try:
        data = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
        # A file's line ends are its editor's choice, and must not count towards the byte limit.
        text = data.decode("utf-8-sig").replace("\r\n", "\n")
    except OSError as error:
        return _complain(f"{name}: {error.strerror}")
    except UnicodeDecodeError as error:
        return _complain(f"{name}: not UTF-8 text (at byte {error.start}); save it as UTF-8")
    result = clear.check(text, vocabulary)
    if as_json:
        # ASCII only: msgspec would leave C1 controls and U+2028 raw.
        print(json.dumps(msgspec.to_builtins(result), separators=(",", ":")))
    else:
        _describe(name, result)
    return PASSED if result.verdict == "PASS" else FAILED


def _describe(name: str, result: clear.Result) -> None:
    counts = f"{_count(result.errors, 'error')}, {_count(result.warnings, 'warning')}"
    _show(f"{name}: {result.verdict}, score {result.score}, {counts}", sys.stdout)
    lines = {f"statement {each.index}": each.line for each in result.message.statements}
    for finding in result.findings:
        line = lines.get(finding.where)
        where = f"{finding.where} (line {line})" if line else finding.where
        _show(f"  {finding.severity} {finding.rule}, {where}: {finding.message}", sys.stdout)
        if finding.excerpt and finding.excerpt not in finding.message:
            _show(f"    > {finding.excerpt}", sys.stdout)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _complain(problem: str) -> int:
    _show("everwhile check: " + " ".join(problem.split()), sys.stderr)
    return UNUSABLE


def _show(line: str, stream: TextIO) -> None:
    """Print a line that may hold a stranger's text, with nothing in it that a terminal obeys."""
    safe = "".join(c if c.isprintable() else f"\\u{{{ord(c):x}}}" for c in line)
    encoding = stream.encoding or "utf-8"
    print(safe.encode(encoding, "backslashreplace").decode(encoding), file=stream)
