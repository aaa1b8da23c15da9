"""Asking at a terminal which model to use."""

import getpass
import sys
from contextlib import suppress

import httpx2
import msgspec

from everwhile.models.answers import printable
from everwhile.models.providers import DEFAULT_EMBEDDED, PROVIDERS, Choice, SetupError

LONGEST_MENU = 20


class _Listed(msgspec.Struct):
    id: str


class _Listing(msgspec.Struct):
    data: list[_Listed]


def ask_for_model(url: str | None) -> Choice:
    if not sys.stdin.isatty():
        raise SetupError("Name a model, as `everwhile model use embedded` or PROVIDER:NAME.")
    provider = _from_menu("Which provider?", {it: PROVIDERS[it].title for it in PROVIDERS})
    if provider == "embedded":
        print(f"Give a GGUF file or a hub name, or nothing for {DEFAULT_EMBEDDED}.")
        return Choice.parse(f"embedded:{input('Model: ')}")
    if provider == "compatible":
        url = url or input("Its URL, such as http://127.0.0.1:1234/v1: ")
    offered = _offered(Choice.parse(f"{provider}:any", url))
    name = _from_menu("Which model?", dict.fromkeys(offered, "")) if offered else input("Model: ")
    return Choice.parse(f"{provider}:{name}", url)


def ask_for_key(choice: Choice) -> str:
    needed = bool(PROVIDERS[choice.provider].key_variables)
    if not sys.stdin.isatty() or not (needed or (choice.url and not choice.on_loopback)):
        return ""
    return getpass.getpass(f"Key for {choice.address}{'' if needed else ', if any'}: ").strip()


def _from_menu(question: str, items: dict[str, str]) -> str:
    numbered = {str(number): name for number, name in enumerate(items, 1)}
    for number, name in numbered.items():
        print(f"{number:>3}  {name:<12}{items[name]}".rstrip())
    answer = input(f"{question} [1] ").strip() or "1"
    return numbered.get(answer, answer)


def _offered(server: Choice) -> list[str]:
    if server.on_loopback:
        with suppress(httpx2.HTTPError, msgspec.DecodeError):
            listing = httpx2.get(f"{server.address}/models", trust_env=False).content
            models = msgspec.json.decode(listing, type=_Listing).data
            return [printable(it.id) for it in models[:LONGEST_MENU]]
    return []
