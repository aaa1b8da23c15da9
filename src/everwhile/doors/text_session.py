"""The text port's conversation: its few local words, and everything else sent to the gate."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec.structs import replace

from everwhile.doors.calls import sign_in
from everwhile.doors.paste import Paste, opens_paste
from everwhile.driver.access import Access
from everwhile.driver.documents import parse_json
from everwhile.driver.exchange import Answer, Caller
from everwhile.driver.report import harmless
from everwhile.driver.running import RunningWorld
from everwhile.driver.typed_lines import first_word
from everwhile.kernel.problems import Problem
from everwhile.sdk.curves import SECOND

if TYPE_CHECKING:
    from everwhile.doors.text_connection import TextConnection

HOW_TO_LOG_IN = """Type: login NAME PASSPHRASE
A new name becomes yours, with that passphrase (8 characters or more).
This port is not encrypted, so choose one that you use nowhere else."""
LOCAL_HELP = """On this port: clear [on|off] shows the world's replies in CLEAR; admin TOKEN; quit.
You can also paste a whole CLEAR message, and end it with a blank line."""
logger = logging.getLogger("everwhile")


class TextSession:
    def __init__(self, world: RunningWorld, connection: "TextConnection") -> None:
        self._world = world
        self._stage = world.stage
        self._connection = connection
        self.caller: Caller | None = None
        self._access: Access | None = None
        self._shows_clear = False
        self._paste: Paste | None = None
        self._task: asyncio.Task[None] | None = None

    def greeting(self) -> str:
        definition = self._world.world.definition
        return f"{definition.greeting or definition.title or definition.name}\n{HOW_TO_LOG_IN}"

    def end(self) -> None:
        if self._task is not None:
            self._task.cancel()
        self._log_out()

    def _log_out(self) -> None:
        if (caller := self.caller) is not None and self._access is not None:
            self._stage.keeper.release(self._access, self._on_ended)
            self._connection.follow(None)
            self._world.submit(
                lambda: self._stage.gate.pushed_upto(caller, self._connection.pushed)
            )
            self.caller = None

    def _on_ended(self, problem: Problem) -> None:
        self._log_out()
        self._connection.answer(f"! {problem}\n{HOW_TO_LOG_IN}")

    def handle(self, line: str) -> None:
        word, rest = first_word(line)
        word = word.lower()
        if word in ("login", "arrive", "connect", "recover"):
            self._paste = None
            self._later(self._log_in(rest, recovering=word == "recover"))
        elif word in ("quit", "exit", "logout"):
            self._connection.close("Goodbye.")
        elif self.caller is None:
            self._connection.answer(word and ("" if word == "help" else "! ") + HOW_TO_LOG_IN)
        elif word == "admin":
            self._become_admin(self.caller, rest)
        elif self._paste is not None:
            self._gather(self._paste, line.strip())
        elif opens_paste(line.strip()):
            self._paste = Paste(line.strip())
            self._connection.read_on()
        elif not word:
            self._connection.answer("")
        elif word == "help" and rest.lower() in ("login", "quit", "clear", "admin"):
            self._connection.answer(f"{HOW_TO_LOG_IN}\n{LOCAL_HELP}")
        elif word == "clear":
            self._switch_clear(rest.lower())
        elif word == "observe":
            self._later(self._observe(self.caller, rest))
        else:
            self._type(self.caller, line, LOCAL_HELP if word == "help" and not rest else "")

    def _type(self, caller: Caller, line: str, postscript: str = "") -> None:
        if wait := self._stage.limits.commands.wait(caller.name):
            self._later(self._type_after(wait, caller, line))
            return

        def deliver(outcome: Answer | Problem) -> None:
            if isinstance(outcome, Problem):
                self._refuse(outcome)
            elif self._shows_clear:
                self._connection.answer(outcome.reply, "verbatim", outcome.seq)
            elif outcome.ok:
                self._connection.answer(f"{outcome.prose}\n{postscript}".rstrip(), seq=outcome.seq)
            else:
                self._connection.answer(outcome.prose, "refusal", outcome.seq)

        self._world.submit(lambda: self._stage.gate.type(caller, line), deliver)

    async def _type_after(self, wait: int, caller: Caller, line: str) -> None:
        """A flood of lines is slowed, not refused: it may be a long paste."""
        await asyncio.sleep(wait / SECOND)
        self._type(caller, line)

    def _gather(self, paste: Paste, line: str) -> None:
        if paste.add(line, statement_follows=self._connection.next_line_opens_with(b"[")):
            self.finish_paste()
        else:
            self._connection.read_on()

    def finish_paste(self) -> bool:
        """Send the message that is being pasted, if there is one."""
        paste, self._paste = self._paste, None
        if paste is None or self.caller is None:
            return False
        if paste.fault is None:
            self._type(self.caller, paste.message)
        else:
            self._connection.answer(f"! {paste.fault}")
        return True

    def unreadable(self, fault: str) -> None:
        """A line could not be read. If it is part of a message, the whole message is refused."""
        if self._paste is None:
            self._connection.answer(f"! {fault}")
        else:
            self._paste.fault = fault
            self._connection.read_on()

    def _refuse(self, problem: Problem) -> None:
        self._connection.answer(f"! {harmless(str(problem))}")

    def _later(self, work: Coroutine[Any, Any, None]) -> None:
        def finished(task: asyncio.Task[None]) -> None:
            error = None if task.cancelled() else task.exception()
            if isinstance(error, Problem):
                self._refuse(error)
            elif error is not None:
                logger.error("The text port failed on a line.", exc_info=error)
                self._connection.answer("! The server failed on that line.")

        self._task = asyncio.create_task(work)
        self._task.add_done_callback(finished)

    async def _log_in(self, rest: str, *, recovering: bool) -> None:
        name, passphrase = first_word(rest)
        code = None
        if recovering:
            code, passphrase = first_word(passphrase)
        if not passphrase:
            usage = "Type: recover NAME CODE NEW-PASSPHRASE" if recovering else HOW_TO_LOG_IN
            raise Problem("bad_passphrase", usage)
        access = await sign_in(self._stage, name, passphrase, self._connection.address, code)
        name = access.name
        caller = Caller(name, "text", live=True, wants_result=False, familiar=access.familiar)

        def deliver(outcome: str | Problem) -> None:
            if isinstance(outcome, Problem):
                self._refuse(outcome)
            else:
                self._connection.answer(outcome, seq=began)

        self._log_out()
        self.caller, self._access = caller, access
        self._stage.keeper.hold(access, self._on_ended)
        if caller.may_read:
            self._connection.follow(caller.viewer)
        began = self._world.world.state.seq + 1
        self._world.submit(lambda: self._welcome(caller), deliver)

    def _welcome(self, caller: Caller) -> str:
        world = self._world.world
        inbox = world.state.traffic.inbox(caller.name) if caller.may_read else None
        lines = [f"* {harmless(heard.text)}" for heard in inbox.latest] if inbox else []
        if inbox and inbox.count > len(lines):
            lines.insert(0, f"* ({inbox.count - len(lines):,} earlier lines are left out.)")
        heading = ["While you were away:"] if lines else []
        fresh = world.log_in(caller.name, caller.origin, caller.familiar)
        glance = self._stage.gate.glance(caller)
        scene = glance.prose if glance else ""
        greeting = "Welcome, {}. Type help to learn the verbs." if fresh else "Welcome back, {}."
        return "\n".join([greeting.format(caller.name), *heading, *lines, "", scene]).rstrip()

    def _become_admin(self, caller: Caller, token: str) -> None:
        if self._stage.accounts.is_admin(token, self._connection.address):
            self.caller = replace(caller, admin=True)
            self._connection.answer("You are an admin on this connection.")
        else:
            self._connection.answer("! That is not the admin token.")

    def _switch_clear(self, setting: str) -> None:
        if setting not in ("", "on", "off"):
            self._connection.answer("! Usage: clear [on|off]")
            return
        self._shows_clear = setting == "on" if setting else not self._shows_clear
        self._connection.answer(
            f"Replies are shown in {'CLEAR' if self._shows_clear else 'prose'}."
        )

    async def _observe(self, caller: Caller, query: str) -> None:
        if not query:
            raise Problem("bad_query", 'Give a query, such as: observe {"root": "here"}')
        observation = await self._world.observe(caller, parse_json(query))
        self._connection.answer(harmless(msgspec.json.encode(observation).decode()))
