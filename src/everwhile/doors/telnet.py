"""Telnet (RFC 854 and 855) with no I/O: bytes in, events and bytes out.

Two rules keep it honest. Nothing is sent to confirm a state that an option is already in, so no
negotiation can loop (RFC 1143). And what comes out never depends on how the input was cut up.
"""

from enum import Enum, IntEnum, auto
from typing import NamedTuple

END_OF_FILE, END_OF_RECORD, SE = 236, 239, 240
INTERRUPT, ARE_YOU_THERE, ERASE_CHARACTER, ERASE_LINE, GO_AHEAD = 244, 246, 247, 248, 249
SB, WILL, WONT, DO, DONT, IAC = range(250, 256)
MAX_SUBNEGOTIATION_BYTES = 8192  # a longer one is read to its end, and dropped


class Option(IntEnum):
    ECHO = 1
    TTYPE = 24
    EOR = 25
    NAWS = 31
    CHARSET = 42
    MSSP = 70
    GMCP = 201


class Command(NamedTuple):
    code: int


class Switched(NamedTuple):
    option: int
    on: bool
    ours: bool


class Subnegotiation(NamedTuple):
    option: int
    body: bytes


TelnetEvent = bytes | Command | Switched | Subnegotiation


class _State(Enum):
    OFF = auto()
    ON = auto()
    ASKED_ON = auto()
    ASKED_OFF = auto()
    ASKED_ON_THEN_OFF = auto()  # we changed our mind before the answer came
    ASKED_OFF_THEN_ON = auto()


_S = _State
# By state and what is said (on or off): the next state, and what to send, if anything.
_Table = dict[tuple[_State, bool], tuple[_State, bool | None]]
_ON_HEARING: _Table = {
    (_S.OFF, True): (_S.ON, True),
    (_S.OFF, False): (_S.OFF, None),
    (_S.ON, True): (_S.ON, None),
    (_S.ON, False): (_S.OFF, False),
    (_S.ASKED_ON, True): (_S.ON, None),
    (_S.ASKED_ON, False): (_S.OFF, None),
    (_S.ASKED_OFF, True): (_S.OFF, None),
    (_S.ASKED_OFF, False): (_S.OFF, None),
    (_S.ASKED_ON_THEN_OFF, True): (_S.ASKED_OFF, False),
    (_S.ASKED_ON_THEN_OFF, False): (_S.OFF, None),
    (_S.ASKED_OFF_THEN_ON, True): (_S.ON, None),
    (_S.ASKED_OFF_THEN_ON, False): (_S.ASKED_ON, True),
}
_ON_WANTING: _Table = {
    (_S.OFF, True): (_S.ASKED_ON, True),
    (_S.ON, False): (_S.ASKED_OFF, False),
    (_S.ASKED_ON, False): (_S.ASKED_ON_THEN_OFF, None),
    (_S.ASKED_OFF, True): (_S.ASKED_OFF_THEN_ON, None),
    (_S.ASKED_ON_THEN_OFF, True): (_S.ASKED_ON, None),
    (_S.ASKED_OFF_THEN_ON, False): (_S.ASKED_OFF, None),
}


def escaped(data: bytes) -> bytes:
    return data.replace(b"\xff", b"\xff\xff")


class Telnet:
    """`ours` and `theirs` are the options that the peer may switch on unasked, on each side."""

    def __init__(self, ours: frozenset[int], theirs: frozenset[int]) -> None:
        self._agreeable = {True: ours, False: theirs}
        self._states: dict[tuple[int, bool], _State] = {}
        self._unfinished = b""  # the start of a command
        self._subnegotiation: bytearray | None = None
        self._to_send = bytearray()

    def is_on(self, option: int, *, ours: bool) -> bool:
        return self._states.get((option, ours)) is _S.ON

    def want(self, option: int, on: bool, *, ours: bool) -> None:
        if step := _ON_WANTING.get((self._states.get((option, ours), _S.OFF), on)):
            self._take(step, option, ours)

    def subnegotiate(self, option: int, body: bytes) -> None:
        self._to_send += bytes([IAC, SB, option]) + escaped(body) + bytes([IAC, SE])

    def bytes_to_send(self) -> bytes:
        data = bytes(self._to_send)
        self._to_send.clear()
        return data

    def receive(self, data: bytes) -> list[TelnetEvent]:
        data, self._unfinished = self._unfinished + data, b""
        events: list[TelnetEvent] = []
        at = 0
        while (mark := data.find(IAC, at)) >= 0:
            self._carry(data[at:mark], events)
            at = mark + (3 if data[mark + 1 : mark + 2] in _NAMES_AN_OPTION else 2)
            if at > len(data):
                self._unfinished = data[mark:]
                return events
            self._obey(data[mark + 1], data[at - 1], events)
        self._carry(data[at:], events)
        return events

    def _carry(self, data: bytes, events: list[TelnetEvent]) -> None:
        if (body := self._subnegotiation) is not None:
            body += data[: MAX_SUBNEGOTIATION_BYTES + 1 - len(body)]
        elif data:
            events.append(data)

    def _obey(self, code: int, option: int, events: list[TelnetEvent]) -> None:
        if code == IAC:
            self._carry(b"\xff", events)
            return
        body, self._subnegotiation = self._subnegotiation, None  # any other command ends one
        if code == SB:
            self._subnegotiation = bytearray([option])
        elif code == SE:
            if body and len(body) <= MAX_SUBNEGOTIATION_BYTES:
                events.append(Subnegotiation(body[0], bytes(body[1:])))
        elif code > SB:
            self._hear(option, code in (WILL, DO), code in (DO, DONT), events)
        else:
            events.append(Command(code))

    def _hear(self, option: int, on: bool, ours: bool, events: list[TelnetEvent]) -> None:
        before = self._states.get((option, ours), _S.OFF)
        refused = on and before is _S.OFF and option not in self._agreeable[ours]
        self._take((_S.OFF, False) if refused else _ON_HEARING[before, on], option, ours)
        if (is_on := self.is_on(option, ours=ours)) != (before is _S.ON):
            events.append(Switched(option, is_on, ours))

    def _take(self, step: tuple[_State, bool | None], option: int, ours: bool) -> None:
        self._states[option, ours], say = step
        if say is not None:
            verb = (WILL if say else WONT) if ours else (DO if say else DONT)
            self._to_send += bytes([IAC, verb, option])


_NAMES_AN_OPTION = {bytes([code]) for code in (SB, WILL, WONT, DO, DONT)}
