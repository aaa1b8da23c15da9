import re
import select
import socket
import ssl
import subprocess
import time

import pytest
import trustme
import wcwidth

from everwhile.doors.gmcp_packages import declared_packages
from everwhile.doors.text_connection import TYPING_TAKES_SECONDS
from everwhile.doors.text_tls import MAX_HANDSHAKES_PER_ADDRESS
from everwhile.kernel.problems import DefinitionError
from everwhile.kernel.query.observe import observe
from everwhile.kernel.visibility import Viewer
from everwhile.modules.blueprint import common_data
from tests.disremembered.city import City
from tests.doors.mud_client import CHARSET, GMCP, MSSP, MudClient
from tests.served import EVERWHILE, FREE_PORTS, PASSPHRASE, Server


def playing(server, name, **abilities):
    client = MudClient(server.text_port, **abilities)
    assert "Welcome" in client.ask(f"login {name} {PASSPHRASE}")
    return client


def raw_until(connection, marker):
    data = b""
    while marker not in data:
        data += (more := connection.recv(65536))
        assert more, data
    return data


def test_a_person_at_telnet_is_offered_it_and_one_at_netcat_never_is(server):
    netcat, telnet = server.terminal(), server.terminal()
    time.sleep(TYPING_TAKES_SECONDS + 0.1)
    seen = netcat.ask("login cat") + netcat.ask(PASSPHRASE) + netcat.ask(PASSPHRASE)
    assert "What you type will show" in seen
    assert "The Threshold" in seen
    assert seen.replace("\n", "").isprintable()
    telnet.socket.sendall(b"look\r\n")
    assert raw_until(telnet.socket, b"> ").startswith(b"\xff\xfd\x18\xff\xfd\x1f")


def test_a_passphrase_is_asked_for_with_echo_off_and_twice_for_a_new_name(server):
    client = MudClient(server.text_port)
    assert client.ask("login hush").endswith("New passphrase> ")
    assert not client.echoes
    assert client.ask("quit this passphrase") == "\nOnce more> "
    assert not client.echoes
    assert "not the same" in client.ask("quit that passphrase")
    assert client.echoes
    client.ask("login hush"), client.ask(PASSPHRASE)
    assert "Welcome, hush" in client.ask(PASSPHRASE)
    again = MudClient(server.text_port)
    assert again.ask("login HUSH") == "Passphrase> "
    again.socket.sendall(b"half\xff\xf4")
    assert again.until_prompt().startswith("\nCancelled")
    assert again.echoes
    again.ask("login hush")
    assert "Welcome back, hush" in again.ask(PASSPHRASE)


def test_colour_follows_meaning_and_the_player_has_the_last_word(server):
    client = playing(server, "hue")
    look = client.ask("look")
    assert look.startswith("\x1b[1;36mThe Threshold\x1b[0m\nA doorway")
    assert "\x1b[32mExits: east, north.\x1b[0m\n" in look
    assert client.ask("xyzzy").startswith("\x1b[1;31m! There is no verb")
    server.command("painter", "say The Threshold {r}|r<red>")
    heard = ""
    while "says" not in heard:
        heard = client.until_prompt()
    assert heard.endswith('\x1b[33m* painter says, "The Threshold {r}|r<red>"\x1b[0m\n> ')
    assert client.ask("color off") == "Colour is off.\n> "
    assert "\x1b" not in client.ask("look")
    assert client.ask("colour auto") == "Colour is on.\n> "
    netcat = server.terminal("tinted")
    netcat.ask("colour on")
    assert "\x1b[1;36mThe Threshold" in netcat.ask("look")


def test_prose_is_wrapped_to_the_window_and_data_is_not(server):
    client = playing(server, "narrow", mtts=4, width=30)
    rows = client.ask(f"say {'霧は北のほうが薄い。' * 6}").splitlines()
    assert max(map(wcwidth.wcswidth, rows)) in (29, 30)
    assert len(client.ask('observe {"root": "here"}').splitlines()) == 2
    client.tell(31, bytes([0, 50, 0, 24]))
    assert 40 < max(map(len, client.ask("look").splitlines())) <= 50
    assert client.ask("width 3").startswith("! Usage: width")
    client.ask("width off")
    assert max(map(len, client.ask("look").splitlines())) > 200


def test_a_screen_reader_gets_whole_lines_and_no_decoration(server):
    client = playing(server, "listener", mtts=69, width=30, agrees=())
    assert client.ask("xyzzy") == "Refused: There is no verb xyzzy. Type help for the list.\n"
    server.command("reader", "say hello")
    heard = ""
    while "says" not in heard:
        heard += client.ask("")
    assert 'reader says, "hello"' in heard.splitlines()
    assert client.marks == {b"\xff\xf9"}
    assert client.ask("screenreader off") == "Screen reader mode is off.\n> "


def test_latin_1_is_spoken_both_ways_with_its_last_letter_escaped(server):
    client = playing(server, "latin", mtts=0, charset="ISO-8859-1", agrees=(CHARSET,))
    assert client.ask(b"say caf\xe9 \xff\xff") == 'You say, "café ÿ"\n> '


def test_gmcp_maps_every_room_of_a_quick_walk_and_follows_other_doors(server):
    client = playing(server, "mapper", agrees=(GMCP,))
    client.socket.sendall(b"e\r\nw\r\ne\r\n")
    client.until_prompt(), client.until_prompt(), client.until_prompt()
    server.command("mapper", "attack wisp")
    client.ask("time")
    start, fog, *later = client.sent("Room.Info")
    assert later == [start, fog]
    assert (start["exits"]["e"], fog["exits"]["w"]) == (fog["num"], start["num"])
    assert fog["name"] == "The Fogbank"
    assert client.sent("Char.Name") == [{"name": "mapper"}]
    whole, *_, hurt = client.sent("Char.Vitals")
    assert hurt["hp"] < whole["hp"] == whole["maxhp"] == 30


def test_gmcp_is_pushed_unasked_and_only_what_the_client_supports(server):
    client, plain = MudClient(server.text_port, agrees=(GMCP,)), playing(server, "plain")
    for message in (b"Core.Supports.Set [1", b'Core.Supports.Set ["Room 1"]', b"Core.Ping"):
        client.tell(GMCP, message)
    client.ask(f"login choosy {PASSPHRASE}"), client.ask("time")
    assert [name for name, _ in client.gmcp] == ["Core.Ping", "Room.Info"]
    server.command("choosy", "n")
    assert raw_until(client.socket, b"\xff\xf0").startswith(b"\xff\xfa\xc9Room.Info {")
    plain.ask("n"), plain.ask("time")
    assert plain.gmcp == []


def test_a_familiar_that_may_not_read_is_pushed_nothing(server):
    owner = server.terminal("witch")
    token = re.search(r"ewt_\w+", owner.ask("familiar issue toad time"))[0]
    toad = MudClient(server.text_port, agrees=(GMCP,))
    assert toad.ask(f"login {token}") == "Welcome back, witch.\n> "
    server.command("gossip", "tell witch a secret")
    assert "secret" not in toad.ask("time")
    assert toad.gmcp == []
    assert toad.ask("passphrase") == "Present passphrase> "
    owner.ask("familiar revoke toad")
    assert re.search(r"(?s)revoked.*\n> $", toad.until_prompt())
    assert toad.echoes
    with pytest.raises(EOFError):
        toad.ask("quit")
    assert toad.sent("Core.Goodbye") == ["Goodbye."]


def test_mssp_by_telnet_and_in_plain_text(server):
    server.terminal("counted")
    status = MudClient(server.text_port, agrees=(MSSP,)).status
    assert status["NAME"] == ["Disremembered"]
    assert status["PORT"] == [str(server.text_port)]
    assert int(status["PLAYERS"][0]) > 0
    first, *rows, last = server.terminal().ask("MSSP-REQUEST").splitlines()
    assert (first, last) == ("MSSP-REPLY-START", "MSSP-REPLY-END")
    assert rows == ["\t".join([name, *values]) for name, values in status.items()]


def test_a_server_can_offer_telnet_first_for_crawlers():
    with (
        Server("memory", "--telnet-first") as server,
        socket.create_connection(("127.0.0.1", server.text_port), timeout=20) as crawler,
    ):
        assert b"\xff\xfb\x46" in raw_until(crawler, b"> ")
        crawler.sendall(b"\xff\xfd\x46")
        assert b"\x01PLAYERS\x020" in raw_until(crawler, b"\xff\xf0")


def test_the_default_packages_fit_common_rooms_and_a_wrong_one_is_refused():
    city = City()
    city.join("ada")
    _, room = declared_packages(city.world, common_data()["gmcp"])
    body = room.body(observe(city.world, Viewer("ada"), room.query)["root"])
    assert (body["name"], sorted(body["exits"])) == ("The Threshold", ["e", "n"])
    unneeded = {"A.B": {"root": "self", "needs": "wings", "fields": {"span": "wings.span"}}}
    assert declared_packages(city.world, unneeded) == []
    with pytest.raises(DefinitionError, match=r"Char\.Vitals.*hpp"):
        declared_packages(
            city.world, {"Char.Vitals": {"root": "self", "fields": {"a": "body.hpp"}}}
        )


@pytest.fixture(scope="module")
def pems(tmp_path_factory):
    folder, authority = tmp_path_factory.mktemp("pems"), trustme.CA()
    issued = authority.issue_cert("localhost")
    authority.cert_pem.write_to_path(folder / "authority")
    authority.private_key_pem.write_to_path(folder / "other-key")
    issued.cert_chain_pems[0].write_to_path(folder / "cert")
    issued.private_key_pem.write_to_path(folder / "key")
    return folder


def test_the_tls_port_is_the_same_world_without_the_warning(pems):
    with Server(
        "memory", text_tls="127.0.0.1:0", tls_cert=pems / "cert", tls_key=pems / "key"
    ) as server:
        plain = server.terminal()
        assert "not encrypted" in plain.greeting
        port = int(re.search(r"TLS\t(\d+)", plain.ask("MSSP-REQUEST"))[1])
        with socket.create_connection(("127.0.0.1", port), timeout=20) as mistaken:
            mistaken.sendall(b"login somebody in-the-clear\n")
            assert b"Welcome" not in mistaken.recv(65536)
        client = MudClient(port, tls=ssl.create_default_context(cafile=pems / "authority"))
        assert "not encrypted" not in client.greeting
        plain.ask(f"login open {PASSPHRASE}"), client.ask(f"login sealed {PASSPHRASE}")
        client.ask("say under cover")
        plain.until('sealed says, "under cover"')
        *silent, one_too_many = [
            socket.create_connection(("127.0.0.1", port), timeout=20)
            for _ in range(MAX_HANDSHAKES_PER_ADDRESS + 1)
        ]
        assert select.select([*silent, one_too_many], [], [], 20)[0] == [one_too_many]
    for connection in (*silent, one_too_many):  # left open, to show that they hold up no stop
        connection.close()
    assert server.process.returncode == 0


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("", "needs both"),
        ("--tls-cert missing", "Cannot read missing: No such file"),
        ("--tls-cert key", "key holds no certificate"),
        ("--tls-cert cert --tls-key other-key", "other-key does not hold the certificate's"),
    ],
)
def test_bad_tls_files_are_named(pems, options, complaint):
    serve = [EVERWHILE, "serve", "--data", "memory", *FREE_PORTS, "--text-tls", "127.0.0.1:0"]
    run = subprocess.run(
        [*serve, *options.split()],
        cwd=pems,
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
    )
    assert run.returncode == 1
    assert complaint in run.stderr
    assert "Traceback" not in run.stderr
