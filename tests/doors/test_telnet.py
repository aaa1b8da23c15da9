"""The parts of the text port that do no I/O."""

import pytest
import wcwidth
from hypothesis import given, settings
from hypothesis import strategies as st

from everwhile.doors.telnet import MAX_SUBNEGOTIATION_BYTES, Subnegotiation, Telnet
from everwhile.doors.telnet_peer import TelnetPeer
from everwhile.doors.text_display import Abilities, Display, lay_out
from everwhile.doors.text_lines import Lines

seeded = settings(derandomize=True, max_examples=200, deadline=None, database=None)
wire_bytes = st.sampled_from([0, 1, 3, 8, 10, 13, 24, 31, 65, 201, 240, 244, *range(250, 256), 255])


def sub(option, body):
    return bytes([255, 250, option]) + body + b"\xff\xf0"


def peer_after(*pieces):
    abilities, lines = Abilities(), Lines()
    peer = TelnetPeer(abilities, lambda: b"status", lambda _: None)
    peer.bytes_to_send()
    for piece in pieces:
        lines.feed(peer.receive(piece))
    return abilities, peer.bytes_to_send(), bytes(lines.waiting)


@seeded
@given(st.lists(wire_bytes, max_size=60).map(bytes))
def test_how_the_input_is_cut_up_changes_nothing(data):
    at_once, one_by_one = Telnet(frozenset([1]), frozenset()), Telnet(frozenset([1]), frozenset())

    def flat(events):
        return [it for event in events for it in (event if isinstance(event, bytes) else [event])]

    singly = [event for byte in data for event in one_by_one.receive(bytes([byte]))]
    assert flat(at_once.receive(data)) == flat(singly)
    assert at_once.bytes_to_send() == one_by_one.bytes_to_send()
    assert peer_after(data)[::2] == peer_after(*[bytes([byte]) for byte in data])[::2]


@seeded
@given(st.lists(st.tuples(st.booleans(), st.booleans(), st.booleans()), max_size=20))
def test_two_ends_that_keep_changing_their_minds_fall_silent_and_agree(moves):
    server, client = Telnet(frozenset([1]), frozenset()), Telnet(frozenset(), frozenset([1]))

    def exchange():
        down, up = server.bytes_to_send(), client.bytes_to_send()
        client.receive(down), server.receive(up)
        return down + up

    for by_server, on, delivered in moves:
        (server if by_server else client).want(1, on, ours=by_server)
        if delivered:
            exchange()
    assert not [exchange() for _ in range(6)][-1]
    assert server.is_on(1, ours=True) == client.is_on(1, ours=False)


def test_an_unknown_option_is_refused_and_a_refusal_is_not_answered():
    assert peer_after(b"\xff\xfd\x63\xff\xfb\x63")[1] == b"\xff\xfc\x63\xff\xfe\x63"
    assert peer_after(b"\xff\xfe\x63\xff\xfc\x63\xff\xfc\x18")[1] == b""


def test_an_endless_subnegotiation_is_dropped_and_what_follows_it_is_read():
    telnet = Telnet(frozenset(), frozenset())
    endless = sub(201, b"x" * MAX_SUBNEGOTIATION_BYTES * 3)
    assert telnet.receive(endless + sub(31, b"\xff\xff") + b"look") == [
        Subnegotiation(31, b"\xff"),
        b"look",
    ]


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        (b"a\r\nb\r\0c\rd\n", b"a\nb\nc\nd\n"),
        ("say 霧x\x08\x7f雨\n\x08".encode(), "say 雨\n".encode()),
        (b"ab\xff\xf7c\nwrong\xff\xf8right\n", b"ac\nright\n"),
        (b"half a li\xff\xf4look\n", b"\x03\nlook\n"),
    ],
)
def test_line_ends_and_editing_keys(typed, lines):
    assert peer_after(typed)[2] == lines


@pytest.mark.parametrize(
    ("told", "expected"),
    [
        ([sub(24, b"\0xterm"), sub(31, b"\0\xff\xff\0\x18")], Abilities(colour=True, width=255)),
        ([sub(24, b"\0dumb")], Abilities()),
        ([sub(24, b"\0MTTS 69")], Abilities(colour=True, screen_reader=True)),
        ([sub(24, b"\0MTTS 0")], Abilities(charset="ascii")),
        ([sub(42, b"\2UTF-8"), sub(24, b"\0MTTS 0")], Abilities()),
        ([sub(42, b"\1 KOI8-R iso-8859-1")], Abilities(charset="latin-1")),
    ],
)
def test_what_a_client_says_of_itself(told, expected):
    assert peer_after(*told)[0] == expected


def test_a_client_with_endless_terminal_types_is_asked_three_times():
    sent = peer_after(b"\xff\xfb\x18", *[sub(24, b"\0term%d" % it) for it in range(9)])[1]
    assert sent == sub(24, b"\1") * 3


@seeded
@given(
    st.lists(st.sampled_from([*"ab*!> 霧は北。「」é", "👩‍👩‍👧", "e\u0301", "x" * 30]), max_size=90),
    st.integers(20, 50),
    st.booleans(),
)
def test_wrapping_fits_the_window_loses_nothing_and_lets_no_player_open_a_row(words, width, colour):
    text = "ada says, " + "".join(words)
    laid_out = lay_out(Display(colour=colour, width=width), text, "speech")
    first, *rest = wcwidth.strip_sequences(laid_out).splitlines()
    assert all(wcwidth.wcswidth(row) <= width for row in [first, *rest])
    assert all(row.startswith("  ") for row in rest)
    assert "".join([first, *rest]).replace(" ", "") == "*" + text.replace(" ", "")


def test_wide_characters_take_two_columns():
    assert lay_out(Display(width=20), "霧" * 19, "reply") == f"{'霧' * 10}\n  {'霧' * 9}\n"


@pytest.mark.parametrize("kind", ["reply", "refusal", "speech", "verbatim"])
def test_no_text_brings_its_own_escapes(kind):
    laid_out = lay_out(Display(colour=True, width=40), "\x1b[2J \x9b2J \x07 \r", kind)
    assert not {"\x9b", "\x07", "\r"} & set(laid_out)
    assert "\x1b[2J" not in laid_out


def test_a_smaller_charset_gets_the_nearest_characters():
    assert lay_out(Display(charset="ascii"), "“café” 霧", "reply") == '"cafe" ?\n'
