"""The extension, the vetting of names, and input that means harm."""

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from everwhile.clear import (
    Arg,
    Vocabulary,
    check,
    escape,
    escape_quote,
    is_identifier,
    refused_character,
    reserved_word,
    unescape,
)
from everwhile.modules.vocabulary_files import base_layer

WORLD = {
    "intents": ["NOTE"],
    "settings": {"allow_urls": False},
    "glossary": {"well": {"aliases": ["water hole"]}},
    "ask_patterns": [r"which (.+?) in (.+?) hold (.+)\?$"],
    "approved_verbs": {"say": {"params": [{"type": "text", "required": True}]}, "give": None},
}
PLAIN = Vocabulary(base_layer(), WORLD)
EXTENDED = Vocabulary(base_layer(), WORLD, {"settings": {"extended_text": True}})
HEADER = "FROM: ada\nTO: mill\nINTENT: NOTE\n\n"

AWKWARD = [*'"“”「」\\ \t\xa0\u2028\u3000\u200d\u200c\xad\ufeff\U000e0067[]:.{}İ1a', "  "]
AWKWARD += ["[src:", "FROM", "TO:", r"\u{22}", r"\u{1b}", r"\u{", "```"]
SYNTAX = [*"\n\r\x00\x85\u202e\ud800?;", "[DO] ada MUST give ", "[ASK]", "[FACT]", "is ", "it "]


def texts(pieces: list[str]) -> st.SearchStrategy[str]:
    piece = st.sampled_from(pieces)
    return st.lists(st.one_of(piece, piece, st.text(max_size=2)), max_size=12).map("".join)


def errors(text: str, vocabulary: Vocabulary = EXTENDED) -> list[str]:
    return [f.rule for f in check(text, vocabulary).findings if f.severity == "error"]


@settings(max_examples=500)
@given(texts(AWKWARD).filter(lambda text: text and not refused_character(text)))
def test_any_speech_arrives_exactly(text: str) -> None:
    lines = [
        f'[DO] ada MUST say "{escape(text)}".',
        f"[QUOTE] {escape_quote(text)} [src:x]",
        f"[QUOTE] {escape(text)} [src:x]",
    ]
    result = check(HEADER + "\n".join(lines), EXTENDED)
    said, *quotes = result.message.statements
    assert result.verdict == "PASS"
    assert said.args == [Arg("string", text)]
    assert [(unescape(quote.body), quote.sources) for quote in quotes] == [(text, ["x"])] * 2


def test_only_what_needs_an_escape_gets_one() -> None:
    plain = "「おはよう」, “friend”: C:\\users\tTOMATO: [1]"
    assert escape(plain) == plain
    assert escape('a  "b"') == r"a \u{20}\u{22}b\u{22}"
    assert escape_quote('"b" FROM: c') == r'"b" FROM\u{3a} c'


@pytest.mark.parametrize(
    "character", "\x00\n\r\x1b\x7f\x85\x9b\u202a\u202e\u2066\u2069\udc00", ids=ascii
)
def test_a_refused_character_is_refused_even_when_escaped(character: str) -> None:
    text = f"a{character}b"
    assert refused_character(text) == character
    assert errors(f'{HEADER}[DO] ada MUST say "{escape(text)}".') == ["CL-X3"]
    assert errors(f"{HEADER}[QUOTE] {escape_quote(text)} [src:x]") == ["CL-X3"]
    assert character not in unescape(escape(text))


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (r'[DO] ada MUST say "\u{110000}".', ["CL-X3"]),
        (r'[DO] ada MUST say "\u{1[src:x]b}".', ["CL-X3"]),
        ('[DO] ada MUST say "a\u200db".', ["CL-X3"]),
        ('[DO] ada MUST say "hello.', ["CL-I1"]),
        ("[DO] ada MUST say “hello.", ["CL-I1"]),
        ('[DO] ada MUST give a"b.', ["CL-I1"]),
        ('[DO] ada MUST give a"b "cd.', ["CL-I1"]),
        ("[DO] Itō MUST give nowé to André.", []),
    ],
)
def test_the_extension_changes_these_verdicts(line: str, expected: list[str]) -> None:
    assert errors(HEADER + line) == expected


@pytest.mark.parametrize("name", ["zoë", "o'neil", "राम", "น้ำ", "月影", "Ἀθηνᾶ-2", "سارا٣"])
def test_a_name_in_any_script_is_an_identifier(name: str) -> None:
    text = f"FROM: {name}\nTO: b\nINTENT: NOTE\n[DO] {name} MUST give 真珠 to {name}. [src:{name}]"
    result = check(text, EXTENDED)
    assert result.findings == []
    assert result.message.statements[0].args == [Arg("ref", "真珠"), Arg("ref", name)]
    assert is_identifier(name, EXTENDED)
    assert not is_identifier(name, PLAIN)


@pytest.mark.parametrize("name", ["", "'a", "\u0301a", "a b", "a\n", "é\u200d", "🙂"], ids=ascii)
def test_these_are_never_identifiers(name: str) -> None:
    assert not is_identifier(name, EXTENDED)


@pytest.mark.parametrize("wrapping", ["\n \n{}\n\n", "```\n{}\n```", "\n~~~ clear\n\n{}\n~~~\n"])
def test_blank_lines_and_a_fence_around_a_message_are_ignored(wrapping: str) -> None:
    text = wrapping.format(HEADER + '[DO] ada MUST say "hi".')
    result = check(text, EXTENDED)
    (statement,) = result.message.statements
    assert result.findings == []
    assert text.splitlines()[statement.line - 1] == statement.raw
    assert check(text, PLAIN).mode == "prose"


@pytest.mark.parametrize(
    ("name", "word"),
    [
        ("The Old Well of May", None),
        ("this", None),
        ("Snow Or-Else, Itō nowé very", None),
        ("Snow and Maybe Now", "and"),
        ("Maybe Now", "Maybe"),
        ("the water  hole", "water hole"),
        ("it-2", "it"),
        ("Must Cellar", "Must"),
        ("a PO", "PO"),
        ("YTD", "YTD"),
        ("www.mill", "www.mill"),
        ("a TO: b", "TO:"),
        ("St. Anne", "St."),
        ("What Was Lost", "Was Lost"),
    ],
)
def test_the_first_reserved_word_of_a_name_is_found(name: str, word: str | None) -> None:
    assert reserved_word(name, EXTENDED) == word


@settings(max_examples=300)
@given(st.sampled_from(["", HEADER]), texts(AWKWARD + SYNTAX), st.sampled_from([PLAIN, EXTENDED]))
def test_any_text_gives_an_encodable_result(header: str, text: str, words: Vocabulary) -> None:
    msgspec.json.encode(check(header + text, words, text))
    reserved_word(text, words)
    assert len(f".{escape(text)}{escape_quote(text)}.".splitlines()) == 1


@pytest.mark.parametrize("digits", ["9" * 5000, "9" * 400 + ".5"], ids=["integer", "float"])
def test_a_number_too_large_to_encode_is_a_ref(digits: str) -> None:
    result = check(f"{HEADER}[DO] ada MUST give {digits}.", PLAIN)
    assert result.message.statements[0].args == [Arg("ref", digits)]


@pytest.mark.parametrize("start", ["[DO] ada MUST give ", "[ASK] which "])
@pytest.mark.parametrize("unit", ["“ ", "[src:", "1,", "in ", "is ", r"\u{1", ".", "-and "])
def test_megabytes_of_hostile_text_fail_without_hanging(start: str, unit: str) -> None:
    assert "CL-M1" in errors(HEADER + start + unit * 40_000 + "?\n" + unit * 1_000_000)
