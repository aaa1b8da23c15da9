"""The control stream: what a world must keep and must never show, rewind, fork or export."""

import secrets
import threading
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from everwhile.driver.commits import storage_problem
from everwhile.driver.limits import Now
from everwhile.kernel.events import DRIVER, Event
from everwhile.log.contract import EventLog, LogError
from everwhile.models.ledger import Entry
from everwhile.sdk.names import name_key

MAX_LOGIN_TOKENS = 100  # for one citizen; one more ends the oldest


class Credential(NamedTuple):
    name: str
    passphrase_hash: str | None = None
    code_hash: str | None = None  # set by `forget`, in place of a passphrase
    code_expires: int = 0


class Token(NamedTuple):
    name: str
    digest: str
    expires: int | None = None
    familiar: str | None = None
    verbs: tuple[str, ...] = ()  # a familiar's


class Ban(NamedTuple):
    name: str
    until: int | None = None


class Control:
    """Its tables are keyed by `name_key`, and change only once the change is durable."""

    def __init__(self, log: EventLog, now: Now, seed: str | None = None) -> None:
        self._log = log
        self._now = now
        self._epoch = log.claim()
        self._lock = threading.RLock()  # passphrases are stored from the threads that hash them
        self.seed = ""
        self.credentials: dict[str, Credential] = {}
        self.bans: dict[str, Ban] = {}
        self.tokens: dict[str, Token] = {}  # by digest
        self.tokens_of: dict[str, tuple[Token, ...]] = {}
        for event in log.read():
            self._apply(event)
        if not self.seed:
            self._append("seed", {"seed": seed or secrets.token_hex(16)})

    def store(self, credential: Credential) -> Credential:
        """A new credential ends all of that citizen's tokens."""
        with self._lock:
            self._append("credential", credential._asdict())
            return self.credentials[name_key(credential.name)]

    def grant(self, token: Token, under: Credential) -> None:
        """Store a token, unless the passphrase that earned it has been changed meanwhile."""
        with self._lock:
            if self.credentials[name_key(token.name)] is under:
                self._append("token", token._asdict())

    def revoke(self, token: Token) -> None:
        self._append("token_revoked", {"name": token.name, "digest": token.digest})

    def ban(self, ban: Ban) -> None:
        self._append("ban", ban._asdict())

    def unban(self, name: str) -> None:
        self._append("unban", {"name": name})

    def add_spending(self, entries: Sequence[Entry]) -> None:
        """With `spending`, a ledger's store. It blocks, and holds nothing in memory."""
        # As one string, which costs next to nothing to pass over when the world opens.
        self._append("spending", {"entries": msgspec.json.encode(entries).decode()})

    def spending(self) -> list[Entry]:
        with self._lock:
            saved = [it.payload["entries"] for it in self._log.read() if it.kind == "spending"]
        return [entry for it in saved for entry in msgspec.json.decode(it, type=list[Entry])]

    def _append(self, kind: str, payload: dict[str, Any]) -> None:
        with self._lock:
            now = self._now()
            event = Event(self._log.head + 1, now, now, kind, DRIVER, None, payload, ())
            try:
                self._log.append([event], self._epoch)
            except LogError as error:
                raise storage_problem(error) from error
            self._apply(event)

    def _apply(self, event: Event) -> None:
        payload = event.payload
        if event.kind == "seed":
            self.seed = payload["seed"]
            return
        if event.kind == "spending":
            return
        key = name_key(payload["name"])
        held = self.tokens_of.get(key, ())
        match event.kind:
            case "credential":
                self.credentials[key] = Credential(**payload)
                self._keep_tokens(key, [])
            case "token":
                new = Token(**{**payload, "verbs": tuple(payload["verbs"])})
                logins = [it for it in held if it.familiar is None]
                familiars = [it for it in held if it.familiar not in (None, new.familiar)]
                room = MAX_LOGIN_TOKENS - (new.familiar is None)
                self._keep_tokens(key, [*familiars, *logins[-room:], new])
            case "token_revoked":
                self._keep_tokens(key, [it for it in held if it.digest != payload["digest"]])
            case "ban":
                self.bans[key] = Ban(**payload)
            case "unban":
                self.bans.pop(key, None)

    def _keep_tokens(self, key: str, kept: list[Token]) -> None:
        for token in set(self.tokens_of.get(key, ())).difference(kept):
            del self.tokens[token.digest]
        self.tokens.update((token.digest, token) for token in kept)
        self.tokens_of[key] = tuple(kept)
