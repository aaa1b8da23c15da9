"""Giving the residents of a world their models, for `serve` and `simulate`."""

import asyncio
import sys
from collections.abc import Mapping, Sequence
from contextlib import AsyncExitStack
from typing import Annotated, Literal

from cyclopts import Parameter

from everwhile.cli.model_options import HOW_TO_CHOOSE, ModelOptions, open_models
from everwhile.doors.residents import Household, housed
from everwhile.driver.report import harmless
from everwhile.driver.running import RunningWorld
from everwhile.log.location import Location
from everwhile.memory import Embedder, EmbedderError, default_embedder, embedder
from everwhile.minds.mind import ROLE
from everwhile.models.ledger import Ledger
from everwhile.models.opening import Models
from everwhile.models.providers import SetupError
from everwhile.models.status import Status

Language = Annotated[
    Literal["en", "zh"] | None,
    Parameter(env_var="EVERWHILE_LANGUAGE", help="Of the worlds that have more than one."),
]
Embedding = Annotated[
    str,
    Parameter(
        env_var="EVERWHILE_EMBEDDER",
        help="The embedding model for recall: `default`, a hub name or a folder, which is fetched "
        "if need be; or `none`. Without this, the default is used if it is on this machine.",
    ),
]


def embedder_for(language: str, wanted: str, data: str) -> Embedder | None:
    if wanted == "none":
        return None
    name = default_embedder(language) if wanted in ("", "default") else wanted
    location = Location(data, "")
    try:
        cache = None if location.in_memory else location.folder / "embeddings"
        return embedder(name, download=bool(wanted), cache=cache)
    except EmbedderError as error:
        raise SetupError(str(error)) from None


def in_language(environment: Mapping[str, str], language: str | None) -> Mapping[str, str]:
    return {**environment, "EVERWHILE_LANGUAGE": language} if language else environment


async def house(
    stack: AsyncExitStack, running: RunningWorld, models: Models, embedding: str, data: str
) -> tuple[Household, Ledger]:
    ledger = Ledger(running.name, running.stage.control)
    own = models.charging(ledger)
    stack.push_async_callback(ledger.flush)
    language = running.world.definition.language
    recalls_with = embedder_for(language, embedding, data) if own.chosen else None
    household = await stack.enter_async_context(
        housed(running, lambda name, identity: own.pick(ROLE, name, identity.model), recalls_with)
    )
    return household, ledger


async def wake_residents(
    stack: AsyncExitStack,
    worlds: Sequence[RunningWorld],
    options: ModelOptions,
    embedding: str,
    data: str,
) -> dict[RunningWorld, str]:
    """Let them live until the stack is closed. Gives what to tell the operator of each world."""
    peopled = [it for it in worlds if it.world.definition.residents]
    if not peopled:
        return {}
    models = await stack.enter_async_context(open_models(options))
    models.on_status(announce)
    remarks = {}
    for running in peopled:
        cast = (await house(stack, running, models, embedding, data))[0].cast
        stack.callback(asyncio.create_task(cast.run()).cancel)
        if cast.minds:
            running.minds = lambda: models.status.state
            names = ", ".join(dict.fromkeys(it.model.name for it in cast.minds.values()))
            remarks[running] = f"{len(cast.minds):,} residents think with {names}."
        else:
            running.minds = lambda: "asleep"
            remarks[running] = f"Its residents are asleep. {HOW_TO_CHOOSE} Then serve it again."
    return remarks


def announce(status: Status) -> None:
    if status.state == "ok":
        line = "The residents' models are answering again."
    elif status.state == "capped":
        line = f"Residents are resting. {status.error}"
    else:
        line = f"{status.model} is {status.state}. {status.error}"
    print(harmless(f"everwhile: {line}"), file=sys.stderr, flush=True)
