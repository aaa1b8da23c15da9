"""What is agreed with a telnet client, and learned of it. There is no I/O here."""

import re
from collections.abc import Callable

from everwhile.doors import telnet
from everwhile.doors.telnet import IAC, Command, Option, Subnegotiation, Switched, Telnet
from everwhile.doors.text_display import Abilities
from everwhile.doors.text_lines import BACKSPACE, END_OF_INPUT, INTERRUPT, KILL_LINE

_OURS = (Option.EOR, Option.CHARSET, Option.MSSP, Option.GMCP)
_THEIRS = (Option.TTYPE, Option.NAWS)
_KEYS = {
    telnet.INTERRUPT: INTERRUPT,
    telnet.END_OF_FILE: END_OF_INPUT,
    telnet.ERASE_CHARACTER: BACKSPACE,
    telnet.ERASE_LINE: KILL_LINE,
}
_WIPE_LINE = b"\r\x1b[K"  # whatever a terminal made of commands that no client took out

_TTYPE_IS, _TTYPE_SEND = b"\x00", b"\x01"
_TTYPE_ROUNDS = 3  # in MTTS: the client, its terminal, and its abilities
_MTTS = re.compile(rb"MTTS (\d{1,9})")
_MTTS_ANSI, _MTTS_UTF8, _MTTS_SCREEN_READER = 1, 4, 64
_COLOURLESS = re.compile(rb"DUMB|UNKNOWN|NETWORK.*|VT\d+|.*-(M|MONO)|")

_REQUEST, _ACCEPTED, _REJECTED = b"\x01", b"\x02", b"\x03"  # RFC 2066
_CHARSETS = {b"UTF-8": "utf-8", b"ISO-8859-1": "latin-1", b"US-ASCII": "ascii"}  # the best first


class TelnetPeer:
    """`on_gmcp` gets each GMCP message, and None when GMCP is switched on or off."""

    def __init__(
        self,
        abilities: Abilities,
        status: Callable[[], bytes | None],
        on_gmcp: Callable[[bytes | None], None],
    ) -> None:
        self._abilities = abilities
        self._status = status
        self._on_gmcp = on_gmcp
        self._telnet = Telnet(frozenset(_OURS), frozenset([*_THEIRS, Option.CHARSET]))
        self._terminal_types: list[bytes] = []
        self._charset_agreed = False
        self.answered = False  # until then, it may be netcat
        for option in _THEIRS:
            self._telnet.want(option, True, ours=False)
        for option in _OURS:
            self._telnet.want(option, True, ours=True)

    @property
    def speaks_gmcp(self) -> bool:
        return self._telnet.is_on(Option.GMCP, ours=True)

    @property
    def hides_input(self) -> bool:
        return self._telnet.is_on(Option.ECHO, ours=True)

    @property
    def prompt_mark(self) -> bytes:
        if self._telnet.is_on(Option.EOR, ours=True):
            return bytes([IAC, telnet.END_OF_RECORD])
        return bytes([IAC, telnet.GO_AHEAD]) if self.answered else b""

    def hide_input(self, hidden: bool) -> None:
        """A client stops echoing when the server says that it will, and then the server doesn't."""
        self._telnet.want(Option.ECHO, hidden, ours=True)

    def send_gmcp(self, message: bytes) -> None:
        if self.speaks_gmcp:
            self._telnet.subnegotiate(Option.GMCP, message)

    def bytes_to_send(self) -> bytes:
        data = self._telnet.bytes_to_send()
        return data + _WIPE_LINE if data and not self.answered else data

    def receive(self, data: bytes) -> bytes:
        """What was typed, with telnet's editing commands as the keys that they stand for."""
        self.answered = self.answered or IAC in data
        typed = []
        for event in self._telnet.receive(data):
            match event:
                case bytes():
                    typed.append(event)
                case Command(code):
                    typed.append(_KEYS.get(code, b""))
                case Switched(option, on, ours):
                    self._switched(option, on, ours)
                case Subnegotiation(option, body):
                    self._told(option, body)
        return b"".join(typed)

    def _switched(self, option: int, on: bool, ours: bool) -> None:
        if option == Option.GMCP:
            self._on_gmcp(None)
        elif option == Option.NAWS and not on:
            self._abilities.width = 0
        elif option == Option.TTYPE and on and not self._terminal_types:
            self._telnet.subnegotiate(option, _TTYPE_SEND)
        elif option == Option.CHARSET and on and ours:
            self._telnet.subnegotiate(option, b";".join([_REQUEST, *_CHARSETS]))
        elif option == Option.MSSP and on and (status := self._status()):
            self._telnet.subnegotiate(option, status)

    def _told(self, option: int, body: bytes) -> None:
        if option == Option.NAWS and len(body) == 4:
            self._abilities.width = int.from_bytes(body[:2])
        elif option == Option.TTYPE and body.startswith(_TTYPE_IS):
            self._learn_terminal(body[1:].upper())
        elif option == Option.CHARSET and body.startswith(_ACCEPTED):
            self._use_charset(body[1:])
        elif option == Option.CHARSET and body.startswith(_REQUEST):
            self._choose_charset(re.sub(rb"(?s)^\[TTABLE ?\].", b"", body[1:]))
        elif option == Option.GMCP and self.speaks_gmcp:
            self._on_gmcp(body)

    def _learn_terminal(self, name: bytes) -> None:
        abilities, heard = self._abilities, self._terminal_types
        if mtts := _MTTS.fullmatch(name):
            bits = int(mtts[1])
            abilities.colour = bool(bits & _MTTS_ANSI)
            abilities.screen_reader = bool(bits & _MTTS_SCREEN_READER)
            if not self._charset_agreed:
                abilities.charset = "utf-8" if bits & _MTTS_UTF8 else "ascii"
        elif name not in heard and len(heard) < _TTYPE_ROUNDS:  # a repeat ends the client's list
            heard.append(name)
            abilities.colour = not _COLOURLESS.fullmatch(name)
            if len(heard) < _TTYPE_ROUNDS:
                self._telnet.subnegotiate(Option.TTYPE, _TTYPE_SEND)

    def _use_charset(self, name: bytes) -> None:
        if charset := _CHARSETS.get(name.strip().upper()):
            self._abilities.charset, self._charset_agreed = charset, True

    def _choose_charset(self, offer: bytes) -> None:
        offered = offer[1:].upper().split(offer[:1]) if offer else []
        chosen = next((name for name in _CHARSETS if name in offered), b"")
        self._use_charset(chosen)
        self._telnet.subnegotiate(Option.CHARSET, _ACCEPTED + chosen if chosen else _REJECTED)
