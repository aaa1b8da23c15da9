"""How well recall finds the evidence for LoCoMo's questions: `python -m benchmarks.recall FILE`.

FILE holds one conversation or a list of them. Each turn is one memory, made of its speaker, text,
image caption and date. Each question that cites evidence is put to `Memories.recall`, and the
conversation's parts are ranked by where their first turn comes in the answer.

Running this fetches the default embedding model, unless `--keywords` is given.
"""

import argparse
import json
import math
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from platformdirs import user_cache_path

from everwhile.memory import DEFAULT_EMBEDDER, Embedder, EmbedderError, Memories, Memory, embedder

# About a hundred turns. A part that has none among them is not found.
BUDGET = 4000
# The usual settings of Okapi BM25. A word in most parts counts for a share of the mean rarity.
K1, B, COMMON_SHARE = 1.5, 0.75, 0.25

Ranker = Callable[[str], Sequence[object]]
Marks = list[tuple[bool, float]]


class Question(NamedTuple):
    text: str
    parts: set[int]


def parts_of(conversation: dict[str, Any]) -> dict[int, list[dict[str, str]]]:
    names = filter(None, (re.fullmatch(r"session_(\d+)", key) for key in conversation))
    return dict(sorted((int(name[1]), conversation[name[0]]) for name in names))


def turns_of(conversation: dict[str, Any]) -> Iterator[Memory]:
    count = 0
    for part, turns in parts_of(conversation).items():
        written = conversation[f"session_{part}_date_time"]
        when = datetime.strptime(written, "%I:%M %p on %d %B, %Y").replace(tzinfo=UTC)
        for turn in turns:
            caption = f" [{turn['blip_caption']}]" if turn.get("blip_caption") else ""
            count += 1
            yield Memory(
                id=count,
                time=int(when.timestamp() * 1000),
                text=f"{turn['speaker']}: {turn['text']}{caption}",
                people=(turn["speaker"],),
                episode=part,
                date=when.date(),
            )


def questions_of(sample: dict[str, Any]) -> Iterator[Question]:
    for asked in sample["qa"]:
        cited = re.findall(r"D(\d+):\d+", " ".join(asked.get("evidence", ())))
        if cited:
            yield Question(asked["question"], set(map(int, cited)))


def by_recall(turns: Sequence[Memory], model: Embedder | None) -> Ranker:
    memories = Memories(model)
    for turn in turns:
        memories.add(turn)
    now = max(turn.time for turn in turns)

    def rank(question: str) -> Sequence[object]:
        recalled = memories.recall(question, now=now, budget=BUDGET)
        return list(dict.fromkeys(memory.episode for memory in recalled))

    return rank


def by_plain_bm25(conversation: dict[str, Any]) -> Ranker:
    """Each part is one document of speakers and their words. It shares no code with the product."""
    parts = {
        part: Counter(words_of(" ".join(f"{turn['speaker']} {turn['text']}" for turn in turns)))
        for part, turns in parts_of(conversation).items()
    }
    holders = Counter(word for counts in parts.values() for word in counts)
    rarity = {word: math.log((len(parts) - n + 0.5) / (n + 0.5)) for word, n in holders.items()}
    floor = COMMON_SHARE * fmean(rarity.values())
    rarity |= {word: floor for word, value in rarity.items() if value < 0}
    average = fmean(counts.total() for counts in parts.values())

    def score(counts: Counter[str], words: list[str]) -> float:
        damping = K1 * (1 - B + B * counts.total() / average)
        return sum(rarity[it] * counts[it] / (counts[it] + damping) for it in words if it in counts)

    def rank(question: str) -> Sequence[object]:
        return sorted(parts, key=lambda part: -score(parts[part], words_of(question)))

    return rank


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def mark(rank: Ranker, question: Question) -> tuple[bool, float]:
    ranked = rank(question.text)
    found = question.parts.intersection(ranked[:5])
    return not question.parts.isdisjoint(ranked[:1]), len(found) / len(question.parts)


def figures(marks: Marks) -> dict[str, float]:
    hits, shares = zip(*marks, strict=True)
    return {"hit_at_1": round(fmean(hits), 4), "recall_at_5": round(fmean(shares), 4)}


def summary(marks: dict[str, Marks]) -> dict[str, Any]:
    return {
        **figures(marks["recall"]),
        "keywords": figures(marks["keywords"]),
        "bm25": figures(marks["bm25"]),
        "questions": len(marks["recall"]),
    }


def measure(samples: list[dict[str, Any]], model: Embedder | None) -> dict[str, Any]:
    together: dict[str, Marks] = {"recall": [], "keywords": [], "bm25": []}
    conversations = []
    for number, sample in enumerate(samples, 1):
        print(f"Conversation {number} of {len(samples)}", file=sys.stderr)
        conversation = sample["conversation"]
        turns, questions = list(turns_of(conversation)), list(questions_of(sample))
        if not turns or not questions:
            continue
        rankers = {"keywords": by_recall(turns, None), "bm25": by_plain_bm25(conversation)}
        if model:
            rankers["recall"] = by_recall(turns, model)
        marks = {name: [mark(rank, it) for it in questions] for name, rank in rankers.items()}
        marks.setdefault("recall", marks["keywords"])
        conversations.append({"id": sample.get("sample_id", number), **summary(marks)})
        for name, all_marks in together.items():
            all_marks.extend(marks[name])
    if not conversations:
        sys.exit("No question in this file cites any evidence.")
    return {**summary(together), "conversations": conversations}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--embedder", default=DEFAULT_EMBEDDER, help="a hub name or a folder")
    parser.add_argument("--keywords", action="store_true", help="use no embedding model")
    parser.add_argument("--cache", type=Path, default=user_cache_path("everwhile") / "vectors")
    options = parser.parse_args(arguments)
    try:
        loaded = json.loads(options.file.read_bytes())
    except (OSError, ValueError) as error:
        parser.error(f"cannot read {options.file}: {error}")

    model, note = None, {}
    try:
        if not options.keywords:
            model = embedder(options.embedder, download=True, cache=options.cache)
    except EmbedderError as error:
        note = {"note": f"These figures are for keywords alone. {error}"}
        print(note["note"], file=sys.stderr)
    result = measure(loaded if isinstance(loaded, list) else [loaded], model)
    print(json.dumps({"embedder": options.embedder if model else None, **note, **result}, indent=2))


if __name__ == "__main__":
    main()
