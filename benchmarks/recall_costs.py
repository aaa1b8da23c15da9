"""CPU time and size of keyword recall: `python -m benchmarks.recall_costs`.

Texts are invented words drawn by Zipf's law, with no common words for the index to leave out. No
query is asked twice. A resident mostly remembers something between two recalls, so each size is
timed both with and without that.
"""

import random
import time
import tracemalloc
from collections.abc import Callable
from itertools import accumulate, product

from everwhile.memory import Memories, Memory

SIZES = (200, 10_000, 100_000)
MEMORY_WORDS = 15
QUERY_WORDS = 60
BUDGET = 300
EPISODE_MEMORIES = 20
HOUR = 3_600_000
ROUNDS = 5
RECALLS_A_ROUND = 20
PEOPLE = [f"person{number}" for number in range(12)]
# The commonest words of a real language, which the index drops, would hold the ranks below this.
FIRST_RANK = 50

SYLLABLES = ["".join(pair) for pair in product("bdgklmnprt", "aiou")]
SPACED = ["".join(parts) + " " for parts in product(SYLLABLES, SYLLABLES, "kmnpt")]
HAN = [chr(0x4E00 + n % 2000) + chr(0x4E00 + n * 7 % 2003) for n in range(len(SPACED))]
FREQUENCIES = list(accumulate(1 / (FIRST_RANK + rank) for rank in range(len(SPACED))))


class Resident:
    def __init__(self, words: list[str], size: int) -> None:
        self._dice = random.Random(0)
        self._words = words
        self._size = size
        self._made = 0
        self.memories = Memories()
        for _ in range(size):
            self.memories.add(self._new_memory())

    def _text(self, words: int) -> str:
        return "".join(self._dice.choices(self._words, cum_weights=FREQUENCIES, k=words))

    def _new_memory(self) -> Memory:
        self._made += 1
        return Memory(
            self._made,
            self._made * HOUR,
            self._text(MEMORY_WORDS),
            self._dice.random(),
            (self._dice.choice(PEOPLE),),
            episode=self._made // EPISODE_MEMORIES,
        )

    def recall_ms(self, remembering: bool) -> float:
        queries = [self._text(QUERY_WORDS) for _ in range(RECALLS_A_ROUND)]
        news = [self._new_memory() for _ in queries if remembering]

        def work() -> None:
            for query in queries:
                if news:
                    self.memories.add(news.pop(0))
                self.memories.recall(query, now=self._made * HOUR, people=PEOPLE[:2], budget=BUDGET)

        seconds = cpu_seconds(work)
        for old in range(self._made - len(self.memories) + 1, self._made - self._size + 1):
            self.memories.forget(old)
        self.memories.prepare()
        return seconds * 1000 / RECALLS_A_ROUND


def cpu_seconds(work: Callable[[], None]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def mebibytes(words: list[str], size: int) -> float:
    tracemalloc.start()
    resident = Resident(words, size)
    resident.memories.prepare()
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return held / 2**20


def main() -> None:
    print("script  memories  recall ms  after an add ms  indexing ms      MiB")
    for script, words in (("spaced", SPACED), ("han", HAN)):
        Resident(words, SIZES[1]).memories.prepare()  # imports NumPy, and stems every word once
        for size in SIZES:
            resident = Resident(words, size)
            indexing = cpu_seconds(resident.memories.prepare) * 1000
            still = min(resident.recall_ms(remembering=False) for _ in range(ROUNDS))
            changing = min(resident.recall_ms(remembering=True) for _ in range(ROUNDS))
            mib = mebibytes(words, size)
            print(f"{script:6} {size:9} {still:10.3f} {changing:16.3f} {indexing:12.0f} {mib:8.2f}")


if __name__ == "__main__":
    main()
