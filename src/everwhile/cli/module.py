"""`everwhile module`: change the rules of a running server."""

import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, NoReturn
from urllib.parse import quote

import httpx2
import msgspec
from cyclopts import App, Parameter

from everwhile.kernel.problems import DefinitionError
from everwhile.modules.changes import SHORT_HASH, in_words
from everwhile.modules.code import BUNDLED, Code, read_code

module = App(name="module", help="Change a running world's rules. Needs EVERWHILE_ADMIN_TOKEN.")
Yes = Annotated[bool, Parameter(name=["--yes", "-y"], negative=(), help="Consent without asking.")]


@Parameter(name="*")
@dataclass(frozen=True)
class Server:
    url: Annotated[str, Parameter(name=["--url", "--http"], env_var="EVERWHILE_HTTP")] = (
        "127.0.0.1:7777"
    )
    "The server, as HOST:PORT or a URL."
    world: str | None = None
    "One of its worlds. The first by default."
    as_json: Annotated[bool, Parameter(name="--json", negative=())] = False
    "Print the server's answer as JSON."

    def ask(self, path: str, body: dict[str, Any] | None = None) -> dict[str, Any]:
        if not (token := os.environ.get("EVERWHILE_ADMIN_TOKEN")):
            _fail("Set EVERWHILE_ADMIN_TOKEN to the token that the server was started with.")
        site = (self.url if "://" in self.url else f"http://{self.url}").rstrip("/")
        world = f"/w/{quote(self.world, safe='')}" if self.world else ""
        try:
            response = httpx2.request(
                "GET" if body is None else "POST",
                f"{site}{world}/v0/modules{path}",
                json=body,
                headers={"X-Moondial-Admin": token},
                timeout=httpx2.Timeout(10, read=None),  # a first sandbox or a migration is slow
                trust_env=site.startswith("https:"),  # a proxy would read a plain request's token
            )
            answer = msgspec.json.decode(response.content, type=dict[str, Any])
        except (httpx2.HTTPError, httpx2.InvalidURL, UnicodeError, msgspec.DecodeError) as error:
            _fail(f"No answer from an Everwhile at {site}: {error}. Name the server with --url.")
        if response.status_code == 403 and answer["detail"]["reason"] == "admin_only":
            _fail("EVERWHILE_ADMIN_TOKEN is not the token that the server was started with.")
        if response.status_code == 404:
            _fail(
                f"{site} hosts no world called {self.world}."
                if self.world
                else f"{site} is not an Everwhile."
            )
        return answer

    def change(self, deed: str, yes: bool, **body: Any) -> None:
        answer = self.ask(f"/{deed}", {**body, "consent": yes})
        if answer.get("detail", {}).get("reason") == "needs_consent" and not self.as_json:
            print(answer["error"], file=sys.stderr)
            if not sys.stdin.isatty():
                _fail("To consent, run this again with --yes.")
            if not _consents():
                _fail("Nothing was changed.")
            answer = self.ask(f"/{deed}", {**body, "consent": True})
        if self.as_json:
            print(json.dumps(answer))
            sys.exit(not answer["ok"])
        if not answer["ok"]:
            _fail(answer["error"])
        print(in_words(answer))


DEFAULT = Server()


def _fail(cause: str) -> NoReturn:
    sys.exit(f"everwhile: {cause}")


def _consents() -> bool:
    try:
        return input("Go ahead? [y/N] ").strip().lower() in ("y", "yes")
    except (EOFError, KeyboardInterrupt):
        return False


def _code(file: Path) -> Any:
    try:
        is_common = str(file).startswith("common.") and not file.exists()
        return msgspec.to_builtins(Code(f"{BUNDLED}{file}") if is_common else read_code(file))
    except DefinitionError as error:
        _fail(str(error))


@module.command(name="list")
def list_modules(*, server: Server = DEFAULT) -> None:
    """List the modules, with what each may touch and its last failure."""
    answer = server.ask("")
    if "modules" not in answer:
        _fail(answer["error"])
    if server.as_json:
        print(json.dumps(answer))
        return
    width = max((len(row["name"]) for row in answer["modules"]), default=0)
    for row in answer["modules"]:
        where = "sandboxed" if row["sandboxed"] else "in-process"
        version = (row["hash"] or "bundled")[:SHORT_HASH]
        print(f"{row['name']:{width}}  {version:{SHORT_HASH}}  {where:10}  {row['source']}")
        details = {
            "verbs": ", ".join(row["verbs"]),
            "may": ", ".join(row["capabilities"]),
            "last failure": (row["last_failure"] or "").replace("\n", "\n      "),
        }
        for label, text in details.items() if row["hash"] else ():
            if text:
                print(f"    {label}: {text}")


@module.command
def load(file: Path, /, *, yes: Yes = False, server: Server = DEFAULT) -> None:
    """Add a module: a .py file, a package, a .wasm component, or a name such as common.things."""
    server.change("load", yes, code=_code(file))


@module.command
def swap(file: Path, /, *, yes: Yes = False, server: Server = DEFAULT) -> None:
    """Replace the module that has the same name as the one in this file."""
    server.change("swap", yes, code=_code(file))


@module.command
def unload(name: str, /, *, yes: Yes = False, server: Server = DEFAULT) -> None:
    """Take a module out. What it stored is kept."""
    server.change("unload", yes, name=name.removeprefix("common."))


@module.command
def revert(name: str, /, *, yes: Yes = False, server: Server = DEFAULT) -> None:
    """Go back to a module's previous version, undoing its migrations."""
    server.change("revert", yes, name=name.removeprefix("common."))


@module.command
def reload(*, yes: Yes = False, server: Server = DEFAULT) -> None:
    """Have the server read the world's folder again, as --watch does on a save."""
    server.change("reload", yes)
