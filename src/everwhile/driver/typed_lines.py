"""From a line that a person types to the CLEAR message that says the same."""

import re
from collections import deque
from collections.abc import Mapping
from functools import lru_cache

from everwhile import clear
from everwhile.driver.report import timestamp
from everwhile.kernel.naming import name_length
from everwhile.kernel.visibility import Viewer
from everwhile.kernel.world import World
from everwhile.sdk.manifest import ParamSpec
from everwhile.sdk.names import name_key

_LONGEST_BARE = 128  # so that the cache of plain phrases stays small
_INSIDE_NAMES = frozenset(("of", "the"))
_WORD = re.compile(r'"[^"]*"(?=[\s.,]|$)|“[^“”]*”(?=[\s.,]|$)|\S+')
_QUOTED = re.compile(r'"([^"]*)"\.?|“([^”]*)”\.?')
_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?")
_NUMBERED = re.compile(r"(?:[A-Za-z]+-)?[0-9]+")
_BARE = re.compile(r"[A-Za-z]+(?: [A-Za-z]+){0,3}|[A-Za-z]+(?:-[A-Za-z0-9]+)+")
_UNSPACED = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]+")  # kana and Han
_VERB = re.compile(r"[a-z]{1,16}")
_FIRST_WORD = re.compile(r"\s*(\S*)\s?(.*)", re.DOTALL)
_LINE_BREAK = re.compile(r"\r\n|[\r\n]")
_MESSAGE_PART = re.compile(
    r'"[^"]*"|“[^“”]*”|(?<=\s)(?P<header>(?:TO|INTENT|REF|CC|DATE):)'
    r"|(?P<tag>\[(?:FACT|INFER|DO|ASK|QUOTE)(?::[A-Za-z]+)?\])"
)


def first_word(line: str) -> tuple[str, str]:
    """The word, and the rest. Spaces of other scripts are kept: they may be part of a speech."""
    parts = _FIRST_WORD.match(line)
    assert parts is not None
    return parts[1], parts[2].strip(" \t\r\n")


def is_written_message(line: str) -> bool:
    return line.lstrip().startswith(("FROM:", "```"))


def restore_lines(flattened: str) -> str:
    """Put back the line breaks of a message that was pasted into a one-line box."""
    if "\n" in flattened:
        return flattened
    lines, start, in_header = [], 0, True
    for part in _MESSAGE_PART.finditer(flattened):
        if part["tag"] or (part["header"] and in_header):
            lines.append(flattened[start : part.start()].strip())
            start = part.start()
            if part["tag"] and in_header:
                lines.append("")
                in_header = False
    return "\n".join([*lines, flattened[start:].strip()])


class LineCompiler:
    def __init__(self, world: World, vocabulary: clear.Vocabulary) -> None:
        self._world = world
        self._vocabulary = vocabulary
        self._reads_back = lru_cache(maxsize=4096)(self._is_plain)

    def split(self, line: str, actor: str = "") -> tuple[str, str]:
        """The verb, with short forms spelled out, and the rest as typed."""
        first, rest = first_word(line)
        if len(first) > 1 and not first[0].isalnum() and first[0] in self._world.definition.aliases:
            first, rest = first_word(f"{first[0]} {line.lstrip()[1:]}")  # as in 'hello
        verb = first.lower().rstrip(".") or first
        if verb not in self._world.registry.commands:
            verb = verb.removeprefix(f"{self._world.name}.")
            verb, _, implied = self._world.definition.aliases.get(verb, verb).partition(" ")
            rest = f"{implied} {rest}".strip() if implied else rest
            if verb not in self._world.registry.commands:
                return self._named_by_place(actor, line) or self._run_together(line) or (verb, rest)
        return verb, rest

    def _run_together(self, line: str) -> tuple[str, str] | None:
        """A short form in a script that is written without spaces, as in 去客栈."""
        aliases, line = self._world.definition.aliases, line.lstrip()
        fitting = [it for it in aliases if _UNSPACED.fullmatch(it) and line.startswith(it)]
        if not fitting:
            return None
        short = max(fitting, key=len)
        verb, _, implied = aliases[short].partition(" ")
        return verb, f"{implied} {line[len(short) :]}".strip(" \t\r\n")

    def _body_and_place(self, actor: str) -> list[int]:
        state = self._world.state
        if (citizen := state.roster.citizens.get(actor)) is None:
            return []
        place = state.store.nodes[citizen.body].parent
        return [citizen.body] if place is None else [citizen.body, place]

    def _named_by_place(self, actor: str, line: str) -> tuple[str, str] | None:
        """A line that is only a name in a relation of the actor's place, as an exit's is."""
        world, name = self._world, name_key(" ".join(line.split())).rstrip(".")
        for place in self._body_and_place(actor)[1:]:
            for relation in world.definition.relations.values():
                table = world.state.store.tables.get(world.registry.wire_name(relation.component))
                if table is None or relation.verb not in world.registry.commands:
                    continue
                names = getattr(table.rows.get(place), relation.field, None)
                if (
                    isinstance(names, Mapping)
                    and name in names
                    and table.fields[relation.field].visibility == "public"
                ):
                    return relation.verb, name
        return None

    def message(self, actor: str, verb: str, rest: str) -> str:
        return (
            f"FROM: {actor}\nTO: {self._world.name}\nINTENT: REQUEST\n"
            f"REF: {actor}-{timestamp(self._world.recorder.now)}\n\n"
            + self.statement(actor, verb, rest)
        )

    def statement(self, actor: str, verb: str, rest: str) -> str:
        command = self._world.registry.commands.get(verb)
        if command is None:  # it may be a mistyped login, so none of the rest is kept
            call = verb if _VERB.fullmatch(verb) else "unknown-verb"
        elif rest:
            call = " ".join([verb, *self._arguments(actor, command.spec.params, rest)])
        else:
            call = verb
        return f"[DO] {actor} MUST {call}."

    def _arguments(self, actor: str, params: tuple[ParamSpec, ...], rest: str) -> list[str]:
        """Deal the words out to the parameters, quoting any that CLEAR would read otherwise."""
        if "\n" in rest or "\r" in rest:
            rest = _LINE_BREAK.sub(" ", rest)
        if params and params[0].type == "text":
            return [_quote(rest if params[0].verbatim else _unquoted(rest))]
        found = [word for word in _WORD.finditer(rest) if word[0].strip(".,")]
        words = deque(found)
        written: list[str] = []
        for position, param in enumerate(params):
            if param.type == "text" and (words or param.verbatim):
                last_taken = found[len(found) - len(words) - 1]
                text = rest[last_taken.end() + 1 :].lstrip(" \t")
                return (
                    [*written, _quote(text if param.verbatim else _unquoted(text))]
                    if text
                    else written
                )
            if not words:
                break
            connectors = self._take_connectors(words, param)
            following = params[position + 1] if position + 1 < len(params) else None
            if param.type in ("number", "integer"):
                written += [*connectors, *self._take_number(words)]
            else:
                name = following and param.component and self._take_name(words, actor, param)
                phrase = name or self._take_phrase(words, param, following)
                # Two bare phrases with nothing between them would read as one.
                runs_on = (
                    not connectors and bool(written) and written[-1].replace(" ", "").isalpha()
                )
                plain = len(phrase) <= _LONGEST_BARE and self._reads_back(phrase)
                bare = plain and not (runs_on and "-" not in phrase)
                written += [*connectors, phrase if bare else _quote(phrase)]
        if words:
            written.append(_quote(rest[words[0].start() :]))
        return written

    def _take_connectors(self, words: deque[re.Match[str]], param: ParamSpec) -> list[str]:
        """Leading words such as `to the`, unless one must be the argument, as an exit may be."""
        count, connectors = 0, self._vocabulary.connectors
        while count < len(words) and words[count][0].lower().rstrip(".") in connectors:
            count += 1
        if count == len(words):
            count -= 1
        elif param.type == "string" and _NUMBERED.fullmatch(words[count][0].rstrip(".")):
            count = 0
        taken = [words.popleft()[0].lower().rstrip(".") for _ in range(count)]
        return taken[-3:]

    def _take_number(self, words: deque[re.Match[str]]) -> list[str]:
        word = _unquoted(words.popleft()[0].rstrip(".,"))
        word = f"0{word}" if word.startswith(".") else word
        if not _NUMBER.fullmatch(word):
            return [_quote(word)]
        if words and words[0][0].rstrip(".,").lower() in self._vocabulary.units:
            words.popleft()
        return [word]

    def _take_name(self, words: deque[re.Match[str]], actor: str, param: ParamSpec) -> str:
        """The longest name of several words that something at hand has, if the words begin so."""
        world, store = self._world, self._world.state.store
        table = store.tables.get(world.registry.wire_name(param.component))
        if table is None or len(words) < 2:
            return ""
        at_hand = [
            it for holder in self._body_and_place(actor) for it in store.contents(holder, table)
        ]
        seen = [it for it in at_hand if world.sight.sees(Viewer(actor), it)]
        count = name_length(store, seen, [it[0] for it in words]) if seen else 0
        if count < 2:
            return ""
        return " ".join([words.popleft()[0] for _ in range(count)]).rstrip(".,")

    def _take_phrase(
        self, words: deque[re.Match[str]], param: ParamSpec, following: ParamSpec | None
    ) -> str:
        first = words.popleft()
        phrase = [first[0]]
        if _QUOTED.fullmatch(phrase[0]):
            return _unquoted(phrase[0])
        if following is None and not _NUMBERED.fullmatch(phrase[0]):
            phrase += [word[0] for word in words]
            words.clear()
            if '"' in (typed := first.string[first.start() :]):  # such as JSON: keep it as it is
                return typed
        elif following is not None and following.type in ("number", "integer"):
            connectors = self._vocabulary.connectors
            while words and words[0][0].isalpha() and words[0][0].lower() not in connectors:
                phrase.append(words.popleft()[0])
        elif (
            following
            and param.type == following.type == "entity"
            and not _NUMBERED.fullmatch(first[0])
        ):
            phrase += [words.popleft()[0] for _ in range(self._rest_of_name(words, following))]
        return " ".join(phrase).rstrip(".,")

    def _rest_of_name(self, words: deque[re.Match[str]], following: ParamSpec) -> int:
        """How many more words name the first of two entities: `give jar of honey to wren`."""
        connectors = self._vocabulary.connectors - _INSIDE_NAMES
        for count, word in enumerate(words):
            if word[0].lower() in connectors or _QUOTED.fullmatch(word[0]):
                return count
        return max(len(words) - following.required, 0)

    def _is_plain(self, phrase: str) -> bool:
        vocabulary = self._vocabulary
        return (
            _BARE.fullmatch(phrase) is not None
            and vocabulary.connectors.isdisjoint(phrase.lower().split())
            and clear.reserved_word(phrase, vocabulary) is None
        )


def _unquoted(text: str) -> str:
    quoted = _QUOTED.fullmatch(text)
    return text if quoted is None else quoted[1] or quoted[2] or ""


def _quote(text: str) -> str:
    return f'"{clear.escape(text)}"'
