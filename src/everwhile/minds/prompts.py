"""A mind's prompt: who it is, its tools, what it has perceived, and what it remembers.

The order is that of change, slowest first, so that a cache keeps most of it: what all residents
share, then the identity, then a history that only grows until half of it is let go.
Tools come late, as only those that can be used are listed: a small model plans on any that it sees.
"""

from collections.abc import Sequence
from typing import NamedTuple

from everwhile.kernel.definition import Identity
from everwhile.memory import Memory
from everwhile.minds.percepts import Percept
from everwhile.minds.tools import Call
from everwhile.minds.wording import Wording
from everwhile.models.asking import Message, Prompt
from everwhile.models.tokens import estimate_tokens

HISTORY_TOKENS, NEWS_TOKENS, MEMORY_TOKENS, ANSWER_TOKENS = 640, 260, 140, 400
TEMPERATURE = 0.2
MAX_OUTCOME, MAX_SCENE = 600, 1600  # characters


class _Turn(NamedTuple):
    perceived: Message
    chose: Message
    tokens: int
    seqs: tuple[int, ...]


def system_prompt(wording: Wording, common_knowledge: str, name: str, identity: Identity) -> str:
    self_lines = [wording("tie", name=k, tie=v.rstrip(".。")) for k, v in identity.ties.items()]
    self_lines.append(wording("you_are", name=name, about=identity.about.strip()))
    if identity.secrets:
        self_lines.append(wording("secrets", secrets=" ".join(identity.secrets)))
    parts = (wording("frame"), common_knowledge.strip(), "\n".join(self_lines))
    return "\n\n".join(filter(None, parts))


def most_pressing(percepts: Sequence[Percept]) -> list[Percept]:
    """As many as fit, by weight and then the latest, in the order in which they happened."""
    kept: list[Percept] = []
    room = NEWS_TOKENS
    for percept in sorted(percepts, key=lambda it: (-it.weight, -it.seq)):
        if (room := room - estimate_tokens(percept.text)) < 0 and kept:
            break
        kept.append(percept)
    return sorted(kept)


def recallable(text: str) -> str:
    """Cut short if it is too long for any prompt to recall. A quote that it ends in is closed."""
    kept = text
    while estimate_tokens(kept) > MEMORY_TOKENS:
        kept = text[: len(kept) * 4 // 5].rstrip("\\") + "…" + '"' * text.endswith('"')
    return kept


class History:
    """From one resident's side: its own calls are the assistant's, and all else is the user's."""

    def __init__(self, wording: Wording) -> None:
        self._wording = wording
        self._turns: list[_Turn] = []
        self._outcome = ""  # of the last call

    @property
    def seqs(self) -> set[int]:
        return {seq for turn in self._turns for seq in turn.seqs}

    def _perceived(self, news: Sequence[Percept]) -> str:
        return "\n".join(filter(None, [self._outcome, *(it.text for it in news)]))

    def add(self, news: Sequence[Percept], call: Call, outcome: str, *, ok: bool) -> None:
        perceived, chose = self._perceived(news) or self._wording("nothing_new"), call.as_json()
        tokens = estimate_tokens(perceived) + estimate_tokens(chose)
        messages = Message("user", perceived), Message("assistant", chose)
        self._turns.append(_Turn(*messages, tokens, tuple(it.seq for it in news)))
        if sum(it.tokens for it in self._turns) > HISTORY_TOKENS:
            while self._turns[1:] and sum(it.tokens for it in self._turns) > HISTORY_TOKENS // 2:
                del self._turns[0]
        outcome = outcome[:MAX_OUTCOME]
        self._outcome = outcome if ok else self._wording("refused", why=outcome)

    def prompt(
        self,
        system: str,
        scene: str,
        tools: str,
        news: Sequence[Percept],
        recalled: Sequence[Memory],
        now: int,
    ) -> Prompt:
        wording = self._wording
        parts = [f"{wording('now')}\n{scene[:MAX_SCENE]}", f"{wording('tools')}\n{tools}"]
        if recalled:
            lines = (self._dated(it, now) for it in sorted(recalled, key=lambda it: it.id))
            parts.append("\n".join([wording("remembered"), *lines]))
        if perceived := self._perceived(news):
            parts.append(f"{wording('just_now')}\n{perceived}")
        messages = [it for turn in self._turns for it in (turn.perceived, turn.chose)]
        messages.append(Message("user", "\n\n".join(parts)))
        return Prompt(system, messages, ANSWER_TOKENS, TEMPERATURE)

    def _dated(self, memory: Memory, now: int) -> str:
        if memory.id < 0:  # one that it began with
            return memory.text
        return self._wording("ago", when=self._wording.span(now - memory.time), text=memory.text)
