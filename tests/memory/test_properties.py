import datetime
import random
import zlib

import numpy as np
import pytest

from everwhile.memory import Memories, Memory
from everwhile.models.tokens import estimate_tokens

WORDS = [
    "key",
    "keys",
    "well",
    "Ada",
    "the",
    "not",
    "burned",
    "猫",
    "钥匙",
    "的",
    "in May",
    "…",
    "",
]
PEOPLE = ["Ada", "Bo", "小林", "I"]
DAY = 86_400_000


class Corners:
    """Puts each text on one of four axes, so that no sum is rounded."""

    def query(self, text):
        return np.eye(4, dtype=np.float32)[zlib.crc32(text.encode()) % 4]

    def passages(self, texts):
        return np.array([self.query(text) for text in texts])


def text(dice):
    return " ".join(dice.choices(WORDS, k=dice.randrange(20)))


def memory(dice, memory_id):
    return Memory(
        memory_id,
        dice.randrange(5) * DAY,
        text(dice),
        dice.choice([0, 0.5, 1]),
        tuple(dice.choices(PEOPLE, k=dice.randrange(3))),
        pinned=dice.random() < 0.05,
        episode=dice.choice([None, 0, 1, "porch"]),
        date=dice.choice([None, datetime.date(2023, dice.randint(4, 6), 9)]),
    )


class Case:
    def __init__(self, seed):
        self.dice = dice = random.Random(seed)
        self.embedder = Corners() if seed % 2 else None
        self.kept = [memory(dice, n) for n in range(dice.choice([1, 3, 20, 120]))]
        self.query = text(dice)
        self.budget = dice.choice([0, 10, 100, 10_000])
        self.skip = set(dice.sample(range(150), 10))
        self.people = dice.sample(PEOPLE, dice.randrange(3))
        self.recalled = self.ask(self.holding(self.kept))

    def holding(self, kept):
        memories = Memories(self.embedder)
        for it in kept:
            memories.add(it)
        return memories

    def ask(self, memories):
        return memories.recall(
            self.query, now=3 * DAY, people=self.people, budget=self.budget, skip=self.skip
        )

    def left(self, recalled):
        return self.budget - sum(estimate_tokens(it.text) for it in recalled)


@pytest.fixture(scope="module")
def cases():
    return [Case(seed) for seed in range(120)]


def test_the_budget_is_never_exceeded(cases):
    assert min(case.left(case.recalled) for case in cases) == 0


def test_nothing_skipped_is_recalled_and_nothing_twice(cases):
    for case in cases:
        assert len({it.id for it in case.recalled} - case.skip) == len(case.recalled)


def test_pinned_memories_come_first_and_are_left_out_only_for_want_of_room(cases):
    for case in cases:
        pinned = [it for it in case.recalled if it.pinned]
        assert case.recalled[: len(pinned)] == pinned
        for it in case.kept:
            if it.pinned and it not in pinned and it.id not in case.skip:
                assert estimate_tokens(it.text) > case.left(pinned)


def test_the_order_of_adding_does_not_matter(cases):
    for case in cases:
        shuffled = case.dice.sample(case.kept, len(case.kept))
        assert case.ask(case.holding(shuffled)) == case.recalled


def test_what_was_forgotten_or_replaced_leaves_no_trace(cases):
    for case in cases:
        memories = case.holding(memory(case.dice, n) for n in range(len(case.kept) + 20))
        case.ask(memories)
        for extra in range(20):
            memories.forget(len(case.kept) + extra)
        case.ask(memories)
        for it in case.kept:
            memories.add(it)
        assert case.ask(memories) == case.recalled
