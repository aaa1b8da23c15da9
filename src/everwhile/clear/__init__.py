"""CLEAR v0.4 (David Potes, CC BY 4.0): a controlled language for agent messages, and its checker.

`docs/clear.md` is the manual. Nothing here does I/O: vocabulary files are read by
`everwhile.modules.vocabulary_files`.
"""

from everwhile.clear._check import check
from everwhile.clear._escapes import escape, escape_quote, refused_character, unescape
from everwhile.clear._layers import VocabularyError
from everwhile.clear._names import is_identifier, reserved_word
from everwhile.clear._result import Arg, Finding, Message, Result, Statement
from everwhile.clear._vocabulary import Vocabulary

BASE_VOCABULARY_FILE = "base.yaml"
"""The name of the base vocabulary, a resource of this package."""

__all__ = [
    "BASE_VOCABULARY_FILE",
    "Arg",
    "Finding",
    "Message",
    "Result",
    "Statement",
    "Vocabulary",
    "VocabularyError",
    "check",
    "escape",
    "escape_quote",
    "is_identifier",
    "refused_character",
    "reserved_word",
    "unescape",
]
