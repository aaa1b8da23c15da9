import socket

import pytest

from tests.served import ADMIN, PASSPHRASE, TOKEN


def test_nothing_but_looking_and_logging_in_works_before_a_login(server):
    terminal = server.terminal()
    assert "login NAME PASSPHRASE" in terminal.greeting
    assert terminal.ask("look").startswith("The Threshold\nA doorway")
    assert terminal.ask("north").startswith("! Type: login")
    assert terminal.ask("help").endswith("a blank line.")
    assert "8 to 1,024" in terminal.ask("login ada short")
    assert "The Threshold" in terminal.ask("arrive spacey a passphrase  with spaces")
    assert server.post("login", "spacey", passphrase="a passphrase  with spaces").is_success


def test_speech_is_echoed_and_pushed_as_it_happens_from_any_door(server):
    ada, bo = server.terminal("ada"), server.terminal("bo")
    assert ada.ask('say 「it\'s」  "fine".').endswith('You say, "「it\'s」  "fine"."')
    bo.until('* ada says, "「it\'s」  "fine"."\r\n')
    server.command("cy", "say over HTTP")
    bo.until('* cy says, "over HTTP"')


def test_local_words(server):
    terminal = server.terminal("dee")
    assert terminal.ask("freeze").startswith("! ")
    assert terminal.ask("admin wrong").startswith("! ")
    terminal.ask(f"admin {TOKEN}")
    assert "chunk-" in terminal.ask("earn wisp 5")
    terminal.ask("clear")
    assert terminal.ask("rest").startswith("FROM: disremembered\nTO: dee\nINTENT: REPORT")
    terminal.ask("clear off")
    pasted = "FROM: dee\nTO: disremembered\nINTENT: QUERY\n\n[ASK] Where is dee?\n"
    assert "The Threshold" in terminal.ask(pasted)
    with pytest.raises(EOFError, match="Goodbye"):
        terminal.ask("quit")


def test_a_script_piped_in_is_answered_in_order_after_it_ends(server):
    terminal = server.terminal()
    terminal.socket.sendall(f"\ufefflogin piped {PASSPHRASE}\r\nn\r\n\r\nn\r\nsay done".encode())
    terminal.socket.shutdown(socket.SHUT_WR)
    for expected in ("Welcome", "Lantern Row", "The Unfiled Archive", 'You say, "done"'):
        terminal.until(expected)
    with pytest.raises(EOFError):
        terminal.until("never")


def test_bad_bytes_and_an_endless_line_are_refused_and_the_session_goes_on(server):
    terminal = server.terminal("noisy")
    assert "not valid UTF-8" in terminal.ask(b"say \xff\xfe")
    assert "\x1b" not in terminal.ask("travel \x1b[2J") + terminal.ask("\x1b[2J")
    terminal.socket.sendall(b"say " + b"a" * 3_000_000)
    assert "at most 16,384 bytes" in terminal.until("> ")
    assert terminal.ask("the end of it\nsay hello") == 'You say, "hello"'


def test_a_client_that_never_reads_is_dropped_and_slows_nobody(server):
    deaf, loud = server.terminal("deaf"), server.terminal("loud")
    for terminal in (deaf, loud):
        terminal.ask("n"), terminal.ask("d")
    line = f"say {'😀' * 600}\n".encode()
    for _ in range(60):  # 14 MB: more than the server and both ends of the socket will hold
        loud.socket.sendall(line * 100)
        for _ in range(100):
            loud.until("> ")
    with pytest.raises((EOFError, ConnectionResetError)):
        deaf.until("never")


HEADER = b"FROM: paster\nTO: disremembered\nINTENT: REQUEST\n\n"
ONE, TWO = b'[DO] I MUST say "one".\n', b'[DO] I MUST say "two".\n'


@pytest.mark.parametrize(
    ("paste", "expected"),
    [
        (HEADER + ONE + b"\n" + TWO + b"\n", 'You say, "one"\nYou say, "two"\n'),
        (HEADER + ONE, 'You say, "one"\n'),
        (b"```text\n" + HEADER + ONE + b"```\n", 'You say, "one"\n'),
        (HEADER + ONE + b"[DO] \xff\n" + TWO + b"\n", "! A line is not valid UTF-8"),
        (HEADER + ONE + b"x" * 17_000 + b"\n" + TWO, "! A line is at most"),
        (HEADER + ONE * 500, "! A message is at most"),
        (b"FROM: paster\nlook\n", "! The header"),
    ],
    ids=range(7),
)
def test_a_pasted_message_runs_whole_or_not_at_all(server, paste, expected):
    terminal = server.terminal("paster")
    terminal.socket.sendall(paste)
    terminal.socket.shutdown(socket.SHUT_WR)
    reply = terminal.until("> ")
    assert reply.startswith(expected)
    assert expected.startswith("You") or "You say" not in reply
    with pytest.raises(EOFError):
        terminal.until("> ")


def test_a_login_shows_what_was_missed_and_not_what_was_already_pushed(server):
    terminal = server.terminal("leaver")
    server.command("teller", "say seen live")
    terminal.until("seen live")
    with pytest.raises(EOFError):
        terminal.ask("quit")
    server.command("teller", "say while away")
    welcome = server.terminal().ask(f"login leaver {PASSPHRASE}")
    assert "while away" in welcome
    assert "seen live" not in welcome


WALK = "FROM: dryad\nTO: disremembered\nINTENT: REQUEST\n\n[DO] I MUST travel north.\n"


@pytest.mark.parametrize(
    "typed", ["dry travel north", f"dry {WALK}", f"dry ```\n{WALK}```"], ids=range(3)
)
def test_a_dry_run_tells_what_would_happen_and_changes_nothing(server, typed):
    terminal = server.terminal("dryad")
    told = terminal.ask(typed)
    assert told.startswith("Lantern Row")
    assert told.endswith("(A dry run: nothing was changed.)")
    assert "next line" in terminal.ask("dry")
    assert "dry run" in terminal.ask("n")
    looked = terminal.ask("look")
    assert looked.startswith("The Threshold")
    assert "dry run" not in looked


def test_changing_a_passphrase_ends_the_other_sessions_and_logs_no_secret(server):
    terminal, other = server.terminal("changer"), server.terminal("changer")
    new = "say swordfish-two"

    def change(*lines):
        terminal.socket.sendall(b"\n".join([b"passphrase", *lines, b""]))
        return [terminal.until("> ") for _ in range(4)][-1]

    assert terminal.ask("passphrase swordfish-one swordfish-two").startswith("! Type passphrase")
    assert "not the passphrase" in change(b"swordfish-one", new.encode(), new.encode())
    assert "not valid UTF-8" in change(b"\xc3", new.encode(), new.encode())
    assert "is changed" in change(PASSPHRASE.encode(), new.encode(), new.encode())
    other.until("you are logged out")
    assert "The Threshold" in terminal.ask("look")
    assert server.post("login", "changer", passphrase=new).is_success
    stored = b"".join(path.read_bytes() for path in server.data.iterdir())
    assert b"changer" in stored
    assert b"swordfish" not in stored
    server.command("warden", "ban changer", ADMIN)
    terminal.until("banned changer"), terminal.until("> ")
    assert terminal.ask("north").startswith("! Type: login")


def test_an_admin_who_forgets_themselves_is_still_given_the_code(server):
    terminal = server.terminal("lethe")
    assert terminal.ask("admin").endswith("Admin token")
    terminal.ask(TOKEN)
    terminal.socket.sendall(b"forget lethe\n")
    terminal.until("they can type: ")
    recovery = terminal.until(" NEW-PASSPHRASE")
    again = server.terminal()
    again.ask(recovery), again.ask("remembered now")
    assert "Welcome back" in again.ask("remembered now")
