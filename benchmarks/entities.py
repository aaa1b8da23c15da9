"""The memory and idle CPU of a server that holds a million chunks, each fading on its own curve.

python -m benchmarks.entities [--entities N]
"""

import argparse
import tempfile
import time
from contextlib import closing
from pathlib import Path

from benchmarks.mudload import usage
from everwhile.kernel.visibility import Viewer
from everwhile.log.location import Location
from everwhile.testing import Rehearsal
from tests.served import Server

CHUNKS_EACH = 1000
IDLE_SECONDS = 20


def fill(location: Location, entities: int) -> int:
    with closing(location.open("events")) as log:
        stage = Rehearsal("disremembered", log=log, now=time.time_ns() // 10**6)
        for first in range(0, entities, CHUNKS_EACH):
            admin = Viewer(stage.join(f"holder{first}").name, admin=True)
            for number in range(CHUNKS_EACH):
                arguments = ["wisp", 10 + number / 7, (first + number) % 9973 / 9973]
                stage.world.execute(admin, "earn", arguments, lambda reply: reply)
            stage.world.recorder.record("citizen.departed", {"actor": admin.name}, ())
            stage.advance(1)
        return log.head


def measure(data: str, how: str) -> bool:
    began = time.perf_counter()
    with Server(data) as server:
        started, pid = time.perf_counter() - began, server.process.pid
        assert server.http.get("/v0/view/5000").json()["kind"] == "chunk"
        while Path(f"/proc/{pid}/task/{pid}/children").read_text():  # a snapshot is being taken
            time.sleep(0.5)
        cpu_before, _ = usage(pid)
        time.sleep(IDLE_SECONDS)
        cpu_after, resident = usage(pid)
        peak = int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024
    idle = (cpu_after - cpu_before) / IDLE_SECONDS
    print(
        f"{how}: started in {started:.1f} s, {resident:.0f} MiB (peak {peak:.0f}), "
        f"idle {idle:.2%} of a core"
    )
    return peak * 2**20 < 1e9 and idle < 0.005


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entities", type=int, default=1_000_000)
    entities = parser.parse_args().entities
    with tempfile.TemporaryDirectory(dir=".") as data:
        head = fill(Location(data, "disremembered"), entities)
        print(f"{entities:,} chunks in {head:,} events. Targets: under 1 GB, idle under 0.5%.")
        met = [measure(data, "From the log alone"), measure(data, "From a snapshot")]
    raise SystemExit(not all(met))


if __name__ == "__main__":
    main()
