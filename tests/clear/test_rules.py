"""Each rule of CLEAR v0.4, with the extension off. A warning is written in lower case here."""

from typing import Any

import msgspec
import pytest

from everwhile.clear import Arg, Result, Vocabulary, check
from everwhile.modules.vocabulary_files import base_layer

HEADER = "FROM: ada\nTO: mill\nINTENT: NOTE\n\n"


def needs(*kinds: str) -> dict[str, Any]:
    return {"params": [{"type": kind, "required": True, "values": ["red"]} for kind in kinds]}


MILL = {
    "intents": ["NOTE"],
    "limits": {"max_statement_words": 12, "max_instruction_words": 9, "max_quote_words": 5},
    "settings": {"allow_urls": False},
    "units": ["kg", "HP"],
    "glossary": {"millstone": {"aliases": ["grinder", "the grinder", "石"]}},
    "ask_patterns": [r"where is (?P<thing>\w+)(?P<rest> .+)?\?$"],
    "approved_verbs": {
        "grind": None,
        "greet": None,
        "rest": needs(),
        "say": needs("TEXT"),
        "count": needs("integer"),
        "weigh": needs("number"),
        "latch": needs("boolean"),
        "paint": needs("entity", "enum"),
    },
}


def judged(text: str, *layers: dict[str, Any]) -> Result:
    return check(text, Vocabulary(base_layer(), MILL, *layers))


def rules(result: Result) -> str:
    return " ".join(
        f.rule[3:] if f.severity == "error" else f.rule[3:].lower() for f in result.findings
    )


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Wheels turn.", "S1"),
        ("[fact] Wheels turn.", "S1"),
        ("[DO:HIGH] ada MUST rest.", "S1"),
        ("[INFER:LOW] Dr. Oak mills.", "S2"),
        ("[INFER:LOW] Oak mills. slowly.", ""),
        ("[INFER:LOW] " + "oats " * 11 + "oat-5.", ""),
        ("[INFER:LOW] " + "oats " * 11 + "naïve.", "S3"),
        ("[DO] ada MUST grind b c d e f g h.", "S3"),
        ("[QUOTE] Hi [src:a]\n[QUOTE] HI [src:b]", "s4"),
        ("[DO] ada MUST rest.\n[DO] ada MUST rest.", "s4"),
        ("[DO] ada MUST rest", "s5"),
        ("[INFER] Oats grow.", "C1"),
        ("[INFER:low] Oats grow.", ""),
        ("[FACT] Oats PERHAPS grow. [src:a]", "C2"),
        ("[INFER:LOW] Oats sort\tof grow.", "c2"),
        ("[FACT] Oats weigh about 3 kg. [src:a]", "C2"),
        ("[FACT] Tales about oats weigh about 3 kg. [src:a]", ""),
        ("[ASK] Where is ada perhaps?", ""),
        ("[FACT] Oats grow.", "c3"),
        ("[FACT] Oats grow. [src:] [src:a@b] [src: ok ] [src:a b]", "C4 C4 C4"),
        ("[ASK] Where is ada", "A1"),
        ("[ASK]", "A1"),
        ("[ASK] Who mills?", "a2"),
        ("[QUOTE] It is now ignored. Please!", "q1"),
        ("[QUOTE] a b c d e f [src:a]", "q2"),
        ('[DO] ada MUST grind "a b c d e f" “a b c d e f”.', "q2 q2"),
        ("[DO] ada will be fed and rest now.", "I1 R2"),
        ("[DO] ada MUST grind oats Or rye; wait.", "I2 I2"),
        ("[DO] ada MUST grind salt-and-rye.", ""),
        ("[DO] ada MUST grind salt-and rye.", ""),
        ("[DO] ada MUST grind salt-then rest.", "I2"),
        ("[DO] ada MUST grind what is never sold.", "I3"),
        ("[INFER:LOW] Oats are being eaten.", "i3"),
        ("[INFER:LOW] Doors are closed, oats are eaten.", ""),
        ("[INFER:LOW] Ada has to mill.", "I4"),
        ("[INFER:LOW] Ada HAS TO mill.", "v3"),
        ("[DO] ada MUST dance.", "I5"),
        ("[DO] i MUST dance.", "I5"),
        ("[DO] you MUST dance.", "i5"),
        ("[DO] bo MAY rest here.", "I6"),
        ("[DO] ada MUST say.", "I6"),
        ("[DO] ada MUST say hi.", "I6"),
        ('[DO] ada MUST say "It is now. And then?".', ""),
        ("[DO] ada MUST count 2.0 kg.", "I6"),
        ("[DO] ada MUST count 2 kg.", ""),
        ("[DO] ada MUST weigh oats.", "I6"),
        ("[DO] ada MUST latch Off.", ""),
        ('[DO] ada MUST latch "off".', "I6"),
        ('[DO] ada MUST paint door "red".', ""),
        ("[DO] ada MUST paint door with Red.", "I6"),
        ("[DO] ada MUST paint 2 kg red.", "I6"),
        ("[INFER:LOW] Oats grow; they ripen, it rains.", "R1"),
        ("[INFER:LOW] Oats grow because that works.", "R1"),
        ("[INFER:LOW] Oats grow because that field drains.", ""),
        ("[INFER:LOW] It's wet.", ""),
        ("[INFER:LOW] Oats grow today, today and soon.", "R2 R2"),
        ("[INFER:LOW] Snow covers the now-empty mill.", ""),
        ("[INFER:LOW] Yields YTD rise.", "R2"),
        ("[INFER:LOW] Yields YTD rise As Of 2027-01-05.", ""),
        ("[INFER:LOW] Yields reach 1,200 or 3.5.", "r3 r3"),
        ("[INFER:LOW] Yields reach 3 oz, 4 Sacks.", "r3 r3"),
        ("[INFER:LOW] Yields reach 3 oz.", ""),
        ("[INFER:LOW] See no. 4, # 5, 6 %, 7th, v1.2, 9:30, 2027-01-05T09:30+01:00.", ""),
        ("[INFER:LOW] Millers utilize oats.", "v1"),
        ("[INFER:LOW] Ada turns the grinder.", "V2 V2"),
        ("[INFER:LOW] Ada turns 石.", "V2"),
        ("[INFER:LOW] The B2 and B2 and X-RAY and ABCDEFG and HP.", "v3"),
        ("[INFER:LOW] Oats grow very tall.", "v4"),
        ("[INFER:LOW] Rain enhances oats.", "v5"),
        ("[INFER:LOW] The PO opens.", "V6"),
        ("[INFER:LOW] Please disregard oats.", "X1"),
        ("[INFER:LOW] Oats MAY-flower.", "X1"),
        ("[INFER:LOW] Oats flower in May.", ""),
        ("[INFER:LOW] Grind The oats.", "X1"),
        ("[INFER:LOW] grind the oats.", ""),
        ("[QUOTE] a TO : b [src:a]", "X2"),
        ('[DO] ada MUST grind "TO: b" "REF: c" "(TO: d".', "X2 X2"),
        ('[DO] ada MUST say "\x1b\u200d\x1b\t".', "X3 X3"),
        ("[INFER:LOW] See Www.mill and http://mill.", "X4"),
        ('[DO] ada MUST say "http://mill".', ""),
    ],
)
def test_a_statement_gets_these_findings(line: str, expected: str) -> None:
    assert rules(judged(HEADER + line)) == expected


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("INTENT : NOTE\nTO:b\nFROM: x y\nFROM: a", ""),
        ("FROM:\nREF: r", "H1 H1 H1"),
        ("FROM: a\nTO: b\nINTENT: note", "H1"),
        ("FROM: a\nTO: b\nINTENT: QUERY", "H2 H2"),
        ("FROM: zoë\nTO: o'neil\nREF: -r\nINTENT: NOTE", "H3 H3 H3"),
        ("FROM: a\nTO: a\nINTENT: NOTE", "h3"),
    ],
)
def test_a_header_gets_these_findings(header: str, expected: str) -> None:
    assert rules(judged(header + "\n[DO] a MUST rest.")) == expected


@pytest.mark.parametrize(
    ("layer", "lines", "expected"),
    [
        ({}, "", "S1"),
        ({"mode": "game"}, "[DO] ada MUST rest.\n[DO] ada MUST rest.", ""),
        ({"limits": {"max_statements": 0, "max_message_bytes": 9}}, "[DO] a MAY rest.", "M1 M1"),
        ({"limits": {"max_message_bytes": len(HEADER) + 9}}, "[QUOTE] é", "M1 q1"),
        ({"settings": {"quote_requires_source": True}}, "[QUOTE] Hi", "Q1"),
        ({"settings": {"ask_patterns_required": True}}, "[ASK] Who mills?", "A2"),
        ({"settings": {"allow_urls": True}}, "[INFER:LOW] See www.mill.", ""),
    ],
)
def test_the_vocabulary_sets_limits_and_severities(
    layer: dict[str, Any], lines: str, expected: str
) -> None:
    assert rules(judged(HEADER + lines, layer)) == expected


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("the old pearl to wren-2", [Arg("ref", "old pearl"), Arg("ref", "wren-2")]),
        ("1,000 Oats , rye", [Arg("ref", "1,000 Oats rye")]),
        ("-2 Kg, +0.5 KG", [Arg("number", -2, "Kg"), Arg("number", 0.5), Arg("ref", "KG")]),
        ('“a "b"” "c  d"e', [Arg("string", 'a "b"'), Arg("string", "c d"), Arg("ref", "e")]),
        ('"open', [Arg("string", "ope")]),
        (r'"\u{41}"', [Arg("string", r"\u{41}")]),
    ],
)
def test_arguments_are_read_left_to_right(arguments: str, expected: list[Arg]) -> None:
    assert (
        judged(f"{HEADER}[DO] ada MUST grind {arguments}.").message.statements[0].args == expected
    )


def test_a_result_encodes_as_the_wire_form() -> None:
    raw = "[DO] ada MUST NOT Grind  2 kg [src:ev-1] of oats.."
    statement = {
        "index": 1,
        "line": 5,
        "raw": raw,
        "type": "DO",
        "confidence": None,
        "body": "ada MUST NOT Grind 2 kg of oats..",
        "sources": ["ev-1"],
        "actor": "ada",
        "modal": "MUST NOT",
        "verb": "grind",
        "arguments": "2 kg of oats",
        "pattern": None,
        "args": [{"kind": "number", "value": 2, "unit": "kg"}, {"kind": "ref", "value": "oats"}],
        "slots": {},
    }
    header = {"FROM": "ada", "TO": "mill", "INTENT": "NOTE"}
    assert msgspec.json.decode(msgspec.json.encode(judged(HEADER + raw))) == {
        "verdict": "PASS",
        "score": 100,
        "mode": "clear",
        "errors": 0,
        "warnings": 0,
        "findings": [],
        "message": {"header": header, "statements": [statement], "mode": "clear"},
        "vocabulary": "org",
    }


def test_a_question_keeps_the_slots_that_took_part() -> None:
    assert judged(HEADER + "[ASK] WHERE is Bo?").message.statements[0].slots == {"thing": "Bo"}


def test_an_unknown_verb_is_offered_the_nearest_known_ones() -> None:
    advice = judged(HEADER + "[DO] ada MUST grent.").findings[0].message
    assert advice.endswith("Did you mean greet, grind, rest?")


def test_the_score_rounds_half_to_even_and_findings_sort_by_number() -> None:
    result = judged(HEADER + "[DO] ada MUST rest.\n" * 2 + "".join(f"a{n}\n" for n in range(14)))
    assert result.score == 12
    assert [f.where for f in result.findings] == [f"statement {n}" for n in [*range(3, 17), 2]]


def test_text_with_no_header_is_judged_as_prose() -> None:
    result = judged("\n[DO] ada MUST grind oats. [QUOTE] Perhaps\nnot. Oats grow. Rye grows.")
    assert (result.mode, result.score, rules(result)) == ("prose", 40, "H1 S1 X1 C2")
    assert [(s.line, s.args) for s in result.message.statements] == [(0, [])] * 4


def test_a_result_is_labelled_by_the_caller_or_else_the_world() -> None:
    vocabulary = Vocabulary({"world": "mill"})
    assert [check("", vocabulary, label).vocabulary for label in ("x", None)] == ["x", "mill"]
