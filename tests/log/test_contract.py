"""One contract, every backend."""

import sqlite3
from contextlib import closing

import pytest

from everwhile.kernel.events import DRIVER, Event
from everwhile.log.contract import LogError
from everwhile.log.location import Location

ON_DISK = ["sqlite", "jsonl"]


def events(first, last, audience=None, text="x"):
    return [
        Event(seq, seq, seq, "t.e", DRIVER, None, {"text": text}, audience)
        for seq in range(first, last + 1)
    ]


def seqs(found):
    return [event.seq for event in found]


@pytest.fixture
def location(backend, tmp_path):
    return Location(backend if backend == "memory" else f"{backend}:{tmp_path}/a b#c?", "w")


@pytest.fixture
def log(location):
    with closing(location.open("events")) as log:
        yield log


@pytest.mark.parametrize("backend", ["memory", *ON_DISK])
class TestEveryLog:
    def test_events_come_back_as_they_went_in_from_any_cursor(self, log):
        epoch, written = log.claim(), events(1, 7, text='\0 "\n\u2028 👩‍👧 {"sealed":')
        log.append(written[:3], epoch)
        log.append(written[3:], epoch)
        assert log.head == 7
        for after in range(10):
            assert list(log.read(after)) == written[after:]

    @pytest.mark.parametrize("first", [1, 3, 5])
    def test_an_append_that_would_fork_or_skip_is_refused(self, log, first):
        epoch = log.claim()
        log.append(events(1, 3), epoch)
        with pytest.raises(LogError, match="do not follow"):
            log.append(events(first, first + 1), epoch)
        assert seqs(log.read()) == [1, 2, 3]

    def test_an_earlier_writer_cannot_append(self, log):
        old, new = log.claim(), log.claim()
        with pytest.raises(LogError, match="taken over"):
            log.append(events(1, 1), old)
        log.append(events(1, 1), new)

    def test_a_viewer_reads_only_what_was_public_or_theirs(self, log):
        epoch = log.claim()
        log.append(events(1, 2, ("ada",)) + events(3, 1500, ("bo",)), epoch)
        log.append(events(1501, 5000, ()), epoch)
        log.append(events(5001, 5001) + events(5002, 5002, ("ada", "bo")), epoch)
        assert seqs(log.read_for("ada")) == [1, 2, 5001, 5002]
        assert seqs(log.read_for("ada", 1)) == [2, 5001, 5002]
        assert seqs(log.read_for(None)) == [5001]

    def test_the_latest_snapshot_is_kept(self, log):
        assert log.load_snapshot() is None
        log.save_snapshot(b"one")
        log.save_snapshot(b"two")
        assert log.load_snapshot() == b"two"


@pytest.mark.parametrize("backend", ON_DISK)
class TestOnDisk:
    @pytest.fixture
    def path(self, location):
        with closing(location.open("events")) as log:
            epoch = log.claim()
            log.append(events(1, 2, text="first"), epoch)
            log.append(events(3, 4, text="second"), epoch)
            return log.path

    def test_it_reopens_with_a_later_epoch_and_without_naming_its_backend(self, location, path):
        with closing(Location(str(path.parent), "w").open("events")) as log:
            assert (log.head, log.claim(), seqs(log.read())) == (4, 2, [1, 2, 3, 4])

    def test_naming_the_other_backend_does_not_start_an_empty_world(self, backend, path):
        other = "jsonl" if backend == "sqlite" else "sqlite"
        with pytest.raises(LogError, match=f"keeps w as {backend}"):
            Location(f"{other}:{path.parent}", "w").open("events")

    def test_a_second_writer_is_refused_and_a_reader_is_not(self, location, path, log):
        with pytest.raises(LogError, match="Another process"):
            location.open("events")
        with closing(location.open("events", writable=False)) as reader:
            assert reader.head == 4

    def test_a_later_format_is_refused(self, backend, location, path):
        if backend == "sqlite":
            with closing(sqlite3.connect(path)) as db:
                db.execute("PRAGMA user_version = 2")
        else:
            path.write_bytes(path.read_bytes().replace(b'"format":1', b'"format":2'))
        with pytest.raises(LogError, match="has format 2"):
            location.open("events")

    def test_damage_is_reported_with_its_position(self, location, path):
        path.write_bytes(path.read_bytes().replace(b'"first"}', b'"worst"}'))
        with (
            closing(location.open("events")) as log,
            pytest.raises(LogError, match="events 1 to 2"),
        ):
            list(log.read())

    def test_a_file_that_is_no_log_is_refused_and_left_alone(self, location, path):
        path.write_bytes(b"my shopping list\n" * 100)
        with pytest.raises(LogError):
            location.open("events")
        assert path.read_bytes() == b"my shopping list\n" * 100

    def test_only_its_owner_can_read_it(self, path):
        assert path.stat().st_mode & 0o077 == 0


def test_json_lines_torn_at_any_byte_keep_whole_commits_and_go_on(tmp_path):
    location = Location(f"jsonl:{tmp_path}", "w")
    with closing(location.open("events")) as log:
        epoch = log.claim()
        log.append(events(1, 2), epoch)
        first_commit_ends = log.path.stat().st_size
        log.append(events(3, 4), epoch)
    whole = log.path.read_bytes()
    for length in range(0, len(whole), 7):
        log.path.write_bytes(whole[:length])
        head = 2 if length >= first_commit_ends else 0
        with closing(location.open("events")) as torn:
            assert torn.head == head
            torn.append(events(head + 1, head + 1), torn.claim())
        with closing(location.open("events")) as mended:
            assert seqs(mended.read()) == list(range(1, head + 2))


def test_sqlite_torn_in_its_last_commit_keeps_the_earlier_ones(tmp_path):
    with closing(Location(f"sqlite:{tmp_path}/live", "w").open("events")) as log:
        epoch = log.claim()
        log.append(events(1, 2), epoch)
        log.append(events(3, 4), epoch)
        (tmp_path / log.path.name).write_bytes(log.path.read_bytes())
        wal = log.path.with_name(f"{log.path.name}-wal")
        (tmp_path / wal.name).write_bytes(wal.read_bytes()[:-100])
    with closing(Location(str(tmp_path), "w").open("events")) as torn:
        assert seqs(torn.read()) == [1, 2]


def test_json_lines_checked_out_with_crlf_read_the_same(tmp_path):
    location = Location(f"jsonl:{tmp_path}", "w")
    with closing(location.open("events")) as log:
        log.append(events(1, 2), log.claim())
    log.path.write_bytes(log.path.read_bytes().replace(b"\n", b"\r\n"))
    with closing(location.open("events")) as log:
        log.append(events(3, 3), log.claim())
        assert list(log.read()) == events(1, 3)
