"""What a world tells an agent that has never seen it. The prose is in `briefing.yaml`."""

from functools import cache, lru_cache
from importlib import resources
from string import Template
from textwrap import shorten
from typing import Any

import yaml
from starlette.requests import Request

from everwhile import clear
from everwhile.driver.accounts import MIN_PASSPHRASE
from everwhile.driver.report import as_one_line, fact_line, harmless
from everwhile.driver.stage import Stage
from everwhile.driver.typed_lines import LineCompiler
from everwhile.kernel.arguments import usage
from everwhile.kernel.traffic import MESSAGES_PER_HOUR
from everwhile.modules.vocabulary import MAX_STATEMENTS
from everwhile.sdk.manifest import CommandSpec

MAX_QUOTE_LENGTH = 500  # so that a wordy world's invitation is still one message


@cache
def prose() -> dict[str, Any]:
    text = resources.files("everwhile.doors").joinpath("briefing.yaml").read_text("utf-8")
    loaded: dict[str, Any] = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return loaded


def base_of(request: Request) -> str:
    """What the world's paths start with for this caller: nothing, or `/w/NAME`."""
    return str(request.scope.get("root_path", ""))


def instructions(stage: Stage) -> str:
    return Template(prose()["instructions"]).substitute(_blanks(stage, stage.vocabulary))


def argument(stage: Stage, name: str) -> str:
    return Template(prose()["arguments"][name]).substitute(_blanks(stage, stage.vocabulary))


def guide(stage: Stage, base: str) -> str:
    return Template(prose()["guide"]).substitute(_blanks(stage, stage.vocabulary), base=base)


def invitation(stage: Stage, base: str) -> str:
    """A CLEAR message that passes the world's own checker."""
    name = stage.world.name
    blanks = {**_blanks(stage, stage.vocabulary), "glimpse": as_one_line(stage.glimpse())}
    header = f"FROM: {name}\nTO: newcomer\nINTENT: INFORM\n\n"
    lines = []
    for entry in prose()["invitation"]:
        ((kind, template),) = entry.items()
        if not (text := harmless(Template(template).substitute(blanks, base=base)).strip()):
            continue
        line = fact_line(text, name)
        # A world's own vocabulary may forbid a word of ours, but a QUOTE can hold any.
        if kind == "quote" or clear.check(header + line, stage.vocabulary).errors:
            quoted = clear.escape_quote(shorten(text, MAX_QUOTE_LENGTH, placeholder=" ..."))
            line = f"[QUOTE] {quoted} [src:{name}]"
        lines.append(line)
    return header + "\n".join(lines) + "\n"


@lru_cache(maxsize=16)
def _blanks(stage: Stage, vocabulary: clear.Vocabulary) -> dict[str, str]:
    """The vocabulary is part of the cache's key because it is made from the verbs and questions."""
    world, definition = stage.world, stage.world.definition
    compiler = LineCompiler(world, vocabulary)
    commands = sorted(world.registry.commands.items())
    specs = [it.spec for _, it in commands if "citizen" in it.spec.allowed]
    questions = dict.fromkeys(it for _, ask in world.registry.questions for it in ask.spec.examples)

    def written(line: str) -> str:
        return compiler.message("I", *compiler.split(line)).rpartition("\n")[2]

    def described(spec: CommandSpec) -> str:
        examples = spec.examples[:1] or (() if spec.params else (spec.verb,))
        return "\n  ".join([f"- {usage(spec)}: {spec.description}", *map(written, examples)])

    # A first message should change nothing, and every world has `help`.
    first = written("look" if any(it.verb == "look" for it in specs) else "help")
    blanks = {
        "world": world.name,
        "title": definition.title or world.name,
        "about": definition.help.strip(),
        "first": first,
        "verb_names": ", ".join(it.verb for it in specs),
        "verbs": "\n".join(map(described, specs)),
        "questions": "\n".join(f"[ASK] {it}" for it in questions) or prose()["no_questions"],
        "budget": str(MESSAGES_PER_HOUR),
        "statements": str(MAX_STATEMENTS),
        "passphrase": str(MIN_PASSPHRASE),
    }
    return {**blanks, "writing": Template(prose()["writing"]).substitute(blanks).strip()}
