"""Building the CPython guest, and compiling components. Each is done once, and kept in a cache."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

import platformdirs
import wasmtime
from filelock import FileLock
from wasmtime.component import Component

from everwhile.kernel.problems import DefinitionError

PACKAGE = Path(__file__).parent.parent.parent
WIT = PACKAGE / "guest" / "rules.wit"
MAX_CACHED = 8  # of about 40 MB each
_COMPONENTIZE = "import sys, componentize_py; sys.exit(componentize_py.script())"


@cache
def engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.consume_fuel = True
    config.wasm_threads = False  # waiting on shared memory burns no fuel
    config.wasm_relaxed_simd_deterministic = True
    return wasmtime.Engine(config)


def python_guest() -> Component:
    sources = [PACKAGE / "__init__.py"]
    sources += [it for part in ("guest", "sdk", "worlds") for it in (PACKAGE / part).rglob("*.py")]
    contents = [it.read_bytes() for it in (WIT, *sorted(sources))]
    contents.append(version("componentize-py").encode())
    return _cached(b"\0".join(contents), "the sandbox", lambda: _componentize(sources))


def compiled(wasm: bytes) -> Component:
    return _cached(wasm, "a component", lambda: wasm)


def _progress(text: str) -> None:
    print(f"everwhile: {text}", file=sys.stderr, flush=True)


def _cached(key: bytes, what: str, build: Callable[[], bytes]) -> Component:
    folder = Path(os.environ.get("EVERWHILE_CACHE") or platformdirs.user_cache_dir("everwhile"))
    path = folder / f"{hashlib.sha256(key + version('wasmtime').encode()).hexdigest()[:32]}.cwasm"
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)  # it holds machine code
        with FileLock(folder / "lock"):
            with suppress(wasmtime.WasmtimeError):  # missing, cut short, or for another processor
                return Component.deserialize_file(engine(), str(path))
            began, wasm = time.monotonic(), build()
            _progress(f"Compiling {what} for this machine...")
            component = Component(engine(), wasm)
            _store(path, component.serialize())
    except wasmtime.WasmtimeError as error:
        raise DefinitionError(f"That is not a WebAssembly component: {error}") from None
    except OSError as error:
        cause = f"{folder}: {error.strerror}. Set EVERWHILE_CACHE to another folder"
        raise DefinitionError(f"Cannot keep {what} in {cause}.") from None
    _progress(f"Done in {time.monotonic() - began:.0f} s, and kept in {folder}.")
    return Component.deserialize_file(engine(), str(path))  # mapped, so instances share its pages


def _store(path: Path, compiled_form: bytearray) -> None:
    with (unfinished := path.with_suffix(".part")).open("wb") as file:
        file.write(compiled_form)
        os.fsync(file.fileno())
    unfinished.replace(path)
    for old in sorted(path.parent.glob("*.cwasm"), key=lambda it: it.stat().st_atime)[:-MAX_CACHED]:
        with suppress(PermissionError):  # on Windows, while another server maps it
            old.unlink()


def _componentize(sources: list[Path]) -> bytes:
    _progress("Building the sandbox for Python rules. This is done once, in about half a minute...")
    with tempfile.TemporaryDirectory() as scratch:
        for source in sources:
            copy = Path(scratch, source.relative_to(PACKAGE.parent))
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
        Path(scratch, "entry.py").write_text("from everwhile.guest.app import WitWorld\n")
        tool = [sys.executable, "-c", _COMPONENTIZE, "-d", str(WIT), "-w", "rules"]
        command = [*tool, "componentize", "-p", ".", "entry", "-o", "guest.wasm"]
        built = subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=False)
        if built.returncode:
            raise DefinitionError(f"The sandbox could not be built: {built.stderr.strip()}")
        return Path(scratch, "guest.wasm").read_bytes()
