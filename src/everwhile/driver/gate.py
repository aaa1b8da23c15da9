"""The one way to act: check, budget, log the message, act, log the reply."""

from functools import lru_cache
from hashlib import blake2b
from typing import Any

import msgspec
from msgspec import Struct

from everwhile import clear
from everwhile.driver.deeds import Answer, Deeds
from everwhile.driver.report import Report, timestamp
from everwhile.driver.typed_lines import LineCompiler, is_written_message, restore_lines
from everwhile.kernel.arguments import usage
from everwhile.kernel.events import Audience
from everwhile.kernel.problems import MAX_ECHO, Problem, did_you_mean, nearest
from everwhile.kernel.traffic import MESSAGES_PER_HOUR, NO_TALLY
from everwhile.kernel.visibility import Viewer, either
from everwhile.kernel.world import World
from everwhile.modules.vocabulary import MAX_MESSAGE_BYTES
from everwhile.sdk.curves import HOUR, MINUTE
from everwhile.sdk.names import name_key

MAX_REF_LENGTH = 128


class Caller(Struct, frozen=True, gc=False):
    name: str
    via: str  # the door, as the log names it
    admin: bool = False
    live: bool = False  # narrative is pushed to this door, so a REPORT need not repeat it
    wants_result: bool = True

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.name, self.admin)

    @property
    def origin(self) -> str:
        return "terminal" if self.via == "text" else self.via


class Gate:
    def __init__(self, world: World, vocabulary: clear.Vocabulary, *, budgeted: bool) -> None:
        self._world = world
        self._vocabulary = vocabulary
        self._budgeted = budgeted
        self._compiler = LineCompiler(world, vocabulary)
        self._is_reserved = lru_cache(maxsize=256)(world.reserved_word)
        self._deeds = Deeds(world, vocabulary, self._is_reserved)

    def type(self, caller: Caller, line: str, key: str | None = None) -> Answer:
        """A typed line: free of the hourly budget, unless it is a pasted message."""
        line = line.strip()
        if is_written_message(line):
            return self.send(caller, restore_lines(line), key)
        verb, rest = self._compiler.split(line)
        if not verb:
            raise Problem("empty", "There is no command in that line. Try help.")
        text = self._compiler.message(caller.name, verb, rest)
        return self._pass(caller, text, verb, key and (key, _digest(line)))

    def send(self, caller: Caller, message: str, key: str | None = None) -> Answer:
        """A message written in CLEAR."""
        return self._pass(caller, message, None, key and (key, _digest(message)))

    def glance(self, caller: Caller) -> str:
        """What a citizen sees on logging in, in a world that has `look`."""
        return self.type(caller, "look").prose if "look" in self._world.registry.commands else ""

    def budget_remaining(self, name: str) -> float:
        tally = self._world.state.traffic.tallies.get(name, NO_TALLY)
        return max(0, MESSAGES_PER_HOUR - tally.spent_by(self._world.recorder.now))

    def _pass(self, caller: Caller, text: str, typed_verb: str | None, once: Any) -> Answer:
        world, name, viewer = self._world, caller.name, caller.viewer
        if once and (earlier := self._already_answered(name, *once)):
            return earlier
        if not text.isascii():
            text = text.encode(errors="replace").decode()
        world.attend(name, caller.origin)
        missed = None if caller.live else world.state.traffic.inboxes.get(name)
        checked = clear.check(text, self._vocabulary)
        answer = Answer(text, checked.verdict, checked.score, checked.findings)
        ref = checked.message.header.get("REF", "")
        if typed_verb is None and not self._can_echo(ref):
            ref = ""
        report = Report(world.name, name, ref)
        world.act_as(viewer)
        if typed_verb is None and self._budgeted and self.budget_remaining(name) < 1:
            self._over_budget(name, report, answer)
            once = None  # the same message may be tried again in the next hour
        else:
            faults = self._envelope_faults(name, checked) if checked.verdict == "PASS" else None
            sent = {
                "from": name,
                "text": text[:MAX_MESSAGE_BYTES],
                "verdict": checked.verdict,
                "score": checked.score,
                "via": caller.via,
                "compiled": typed_verb is not None,
            }
            audience = (name,) if faults is None or faults else self._readers(viewer, checked)
            answer.seq = world.recorder.record("gate.message", sent, audience).seq
            world.act_as(viewer, cause=answer.seq)
            if faults is None:
                self._explain_failure(viewer, checked, ref, typed_verb, report)
            elif faults:
                for fault in faults:
                    report.fact(fault, "gate")
            else:
                self._deeds.carry_out(caller, checked.message, report, answer)
        answer.reply, answer.prose = report.render(missed), "\n".join(report.prose)
        answer.missed = [heard.text for heard in missed.latest] if missed else []
        answer.budget_remaining = self.budget_remaining(name)
        self._record_reply(name, answer, once)
        answer.reveal()
        return answer

    def _can_echo(self, ref: str) -> bool:
        return len(ref) <= MAX_REF_LENGTH and clear.is_identifier(ref, self._vocabulary)

    def _over_budget(self, name: str, report: Report, answer: Answer) -> None:
        resets = self._world.state.traffic.tallies[name].hour_began + HOUR
        when = timestamp(resets + MINUTE - 1)
        report.fact(
            f"The budget of {MESSAGES_PER_HOUR} messages an hour resets at {when}.", "budget"
        )
        answer.detail = {
            "reason": "over_budget",
            "retry_after_ms": resets - self._world.recorder.now,
        }

    def _envelope_faults(self, name: str, checked: clear.Result) -> list[str]:
        header, faults = checked.message.header, []
        if name_key(header["FROM"]) != name_key(name):
            faults.append(f"The sender of the message is not the citizen {name}.")
        if name_key(header["TO"]) != self._world.name:
            faults.append(f"The addressee of the message is not the world {self._world.name}.")
        if header["INTENT"] not in ("REQUEST", "QUERY"):
            faults.append("The world acts on a REQUEST or a QUERY only.")
        return faults

    def _readers(self, viewer: Viewer, checked: clear.Result) -> Audience:
        """The narrowest audience among the message's verbs."""
        world = self._world
        assert viewer.name is not None
        for statement in checked.message.statements:
            if statement.verb is not None:
                command = world.registry.commands.get(statement.verb)
                if command is None or not command.spec.public:
                    return (viewer.name,)
        body = world.state.roster.citizens[viewer.name].body
        return either(world.sight.of_entity(body), (viewer.name,))

    def _explain_failure(
        self,
        viewer: Viewer,
        checked: clear.Result,
        ref: str,
        typed_verb: str | None,
        report: Report,
    ) -> None:
        message = (
            f"message {ref}"
            if ref.isascii() and ref and not self._is_reserved(ref)
            else "the message"
        )
        errors = [finding for finding in checked.findings if finding.severity == "error"]
        for finding in errors:
            place = {"header": "The header", "message": "The text"}.get(
                finding.where, finding.where
            )
            sentence = f"{place.capitalize()} of {message} breaks rule {finding.rule}."
            report.fact(sentence, "clear_check")
            report.quote(finding.message, "clear_check")
        report.fact(f"The score of {message} is {checked.score} points.", "clear_check")
        if typed_verb is not None:  # a person typed a line, and never saw the message
            report.prose = [self._plain_words(viewer, typed_verb, errors[0])]

    def _plain_words(self, viewer: Viewer, verb: str, finding: clear.Finding) -> str:
        command = self._world.registry.commands.get(verb)
        if command is None:
            hint = did_you_mean(nearest(verb, self._world.verbs(viewer)) if len(verb) > 2 else None)
            shown = verb[:MAX_ECHO] if verb.isprintable() else "like that"
            return f"There is no verb {shown}.{hint} Type help for the list."
        if finding.rule == "CL-I6":
            example = "".join(f"\nFor example: {it}" for it in command.spec.examples[:1])
            return f"Usage: {usage(command.spec)}{example}"
        return finding.message

    def _record_reply(self, name: str, answer: Answer, once: Any) -> None:
        replied: dict[str, Any] = {"to": name, "text": answer.reply, "acted": answer.acted}
        if once:
            kept = msgspec.json.decode(
                msgspec.json.encode(msgspec.structs.replace(answer, secret=None))
            )
            replied |= {"key": once[0], "digest": once[1], "answer": kept}
        self._world.recorder.record("gate.reply", replied, (name,))

    def _already_answered(self, name: str, key: str, digest: str) -> Answer | None:
        earlier = self._world.state.traffic.answers.get(name, {}).get(key)
        if earlier is None:
            return None
        if earlier["digest"] != digest:
            raise Problem("key_reused", "That idempotency key was used for a different command.")
        return msgspec.convert(earlier["answer"], Answer)


def _digest(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=4).hexdigest()
