"""A telnet client that says yes as a MUD client would, written apart from the server's core."""

import json
import re
import socket

ECHO, TTYPE, EOR, NAWS, CHARSET, MSSP, GMCP = 1, 24, 25, 31, 42, 70, 201
WILL, WONT, DO, DONT = 251, 252, 253, 254
_UNIT = re.compile(rb"(?s)[^\xff]+|\xff\xfa.*?\xff\xf0|\xff[\xfb-\xfe].|\xff[\xef\xf9\xff]")


class MudClient:
    def __init__(self, port, *, mtts=5, width=0, charset="UTF-8", agrees=(EOR, CHARSET), tls=None):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=20)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_hostname="localhost")
        self._types = [b"TESTER", b"ANSI", b"MTTS %d" % mtts]
        self._width, self._charset, self._agrees = width, charset, (ECHO, *agrees)
        self._unread = b""
        self.echoes, self.gmcp, self.status, self.marks = True, [], {}, set()
        while b"> " not in self._unread:
            self._unread += self.socket.recv(65536)
        self.greeting, self._unread = self._unread.decode(), b""
        self.socket.sendall(bytes([255, WILL, NAWS]))
        for _ in range(5):  # each is a round trip, and MTTS takes four
            self.ask("")

    def tell(self, option, body):
        self.socket.sendall(bytes([255, 250, option]) + body + b"\xff\xf0")

    def ask(self, line):
        self.socket.sendall((line if isinstance(line, bytes) else line.encode()) + b"\r\n")
        return self.until_prompt()

    def until_prompt(self):
        text = b""
        while True:
            while not (unit := _UNIT.match(self._unread)):
                if not (more := self.socket.recv(65536)):
                    raise EOFError(text)
                self._unread += more
            unit, self._unread = unit[0], self._unread[unit.end() :]
            if unit in (b"\xff\xef", b"\xff\xf9"):
                self.marks.add(unit)
                return text.decode(self._charset).replace("\r\n", "\n").replace("\r\x1b[K", "")
            if unit[0] != 255 or unit == b"\xff\xff":
                text += unit.replace(b"\xff\xff", b"\xff")
            elif unit[1] == 250:
                self._told(unit[2], unit[3:-2])
            else:
                self._negotiate(*unit[1:])

    def sent(self, package):
        return [body for name, body in self.gmcp if name == package]

    def _negotiate(self, verb, option):
        if option == ECHO:
            self.echoes = verb == WONT
        if (verb, option) == (DO, NAWS):
            self.tell(NAWS, bytes([0, self._width, 0, 24]))
        else:
            reply = {WILL: DO if option in self._agrees else DONT, WONT: DONT, DO: WILL}[verb]
            self.socket.sendall(bytes([255, reply, option]))

    def _told(self, option, body):
        if option == TTYPE:
            self.tell(TTYPE, b"\0" + self._types.pop(0))
        elif option == CHARSET:
            self.tell(CHARSET, b"\2" + self._charset.encode())
        elif option == MSSP:
            rows = [it.split("\2") for it in body.decode().split("\1")[1:]]
            self.status = {name: values for name, *values in rows}
        else:
            name, _, text = body.decode().partition(" ")
            self.gmcp.append((name, json.loads(text or "null")))
