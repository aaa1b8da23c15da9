"""The text port behind TLS: its certificate, and handshakes bounded in time and number."""

import asyncio
import socket
import ssl
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, NoReturn

from everwhile.doors.addresses import caller_address

HANDSHAKE_SECONDS = 10
MAX_HANDSHAKES_PER_ADDRESS = 64
ACCEPT_AGAIN_AFTER_SECONDS = 0.1


class BadCertificate(Exception):
    pass


class TlsListener(NamedTuple):
    socket: socket.socket
    context: ssl.SSLContext


def tls_context(certificate: str, key: str | None) -> ssl.SSLContext:
    """Without `key`, the key is in the certificate's file."""

    def refuse_to_ask() -> NoReturn:
        raise BadCertificate(f"The key in {key or certificate} is encrypted. Give a plain one.")

    for path in filter(None, (certificate, key)):
        try:
            Path(path).open("rb").close()
        except OSError as error:
            raise BadCertificate(f"Cannot read {path}: {error.strerror}.") from None
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(certificate)
    except ssl.SSLError:
        raise BadCertificate(f"{certificate} holds no certificate in PEM form.") from None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, key, refuse_to_ask)
    except ssl.SSLError:
        text = f"{key or certificate} does not hold the certificate's private key in PEM form."
        raise BadCertificate(text) from None
    return context


async def accept_tls(listener: TlsListener, connection: Callable[[], asyncio.Protocol]) -> None:
    """The loop's own server would hide a caller's address until its handshake was done."""
    loop = asyncio.get_running_loop()
    shaking: Counter[str] = Counter()

    async def shake_hands(accepted: socket.socket, address: str) -> None:
        try:
            with suppress(OSError):  # not TLS, too slow, or gone
                accepted.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                await loop.connect_accepted_socket(
                    connection,
                    accepted,
                    ssl=listener.context,
                    ssl_handshake_timeout=HANDSHAKE_SECONDS,
                )
        finally:
            shaking[address] -= 1
            if not shaking[address]:
                del shaking[address]

    listener.socket.setblocking(False)
    async with asyncio.TaskGroup() as handshakes:
        while True:
            try:
                accepted, peer = await loop.sock_accept(listener.socket)
            except OSError:  # out of descriptors, most likely
                await asyncio.sleep(ACCEPT_AGAIN_AFTER_SECONDS)
                continue
            address = caller_address(peer[0])
            if shaking[address] >= MAX_HANDSHAKES_PER_ADDRESS:
                accepted.close()
            else:
                shaking[address] += 1
                handshakes.create_task(shake_hands(accepted, address))
