"""Progress on standard error: a bar in a terminal, and otherwise a line for each twentieth."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

LINES = 20


@contextmanager
def progress(label: str, total: float) -> Iterator[Callable[[float, str], None]]:
    printed = 0

    def advance(done: float, remark: str) -> None:
        nonlocal printed
        text = f"{done:.1f} of {total:g} {remark}"
        bar.update(task, completed=done, remark=text)
        if bar.disable and int(done / total * LINES) > printed:
            printed = int(done / total * LINES)
            print(f"{label}: {text}", file=sys.stderr, flush=True)

    columns = (TextColumn(label), BarColumn(), TextColumn("{task.fields[remark]}"))
    console, hidden = Console(stderr=True), not sys.stderr.isatty()
    with Progress(*columns, TimeRemainingColumn(), console=console, disable=hidden) as bar:
        task = bar.add_task("", total=total, remark="")
        yield advance
