"""docs/tutorial.md, followed block by block against a real server."""

import os
import re
import shlex
import subprocess
import time
from contextlib import ExitStack

from tests.served import EVERWHILE, Server
from tests.test_docs import ROOT

PATIENCE_SECONDS = 120


def exchanges(block, prompt):
    """Each line typed at the prompt, and what the page shows below it."""
    return [it.partition("\n")[::2] for it in re.split(f"(?m)^{re.escape(prompt)} ", block)[1:]]


def begins_as_shown(output, shown):
    pattern = r"\s*.*?\s*".join(re.escape(it.strip()) for it in shown.split("..."))
    return re.match(pattern, output.strip(), re.DOTALL)


class Reader:
    def __init__(self, folder, stack):
        self.folder, self.stack, self.server = folder, stack, None
        path = f"{EVERWHILE.parent}{os.pathsep}{os.environ['PATH']}"
        self.environment = {**os.environ, "PATH": path}

    def console(self, block):
        for line, shown in exchanges(block, "$"):
            output = self.run(shlex.split(line))
            assert begins_as_shown(output, shown), (line, output)

    def run(self, words):
        match words:
            case ["cd", folder]:
                self.folder /= folder
            case ["export", setting]:
                self.environment.update([setting.split("=")])
            case ["everwhile", "serve", *options]:
                token = self.environment["EVERWHILE_ADMIN_TOKEN"]
                server = Server("data", *options, cwd=self.folder, admin_token=token)
                self.server = self.stack.enter_context(server)
                self.environment["EVERWHILE_HTTP"] = server.url
                self.player = server.terminal("ada")
                return server.banner
            case _:
                done = subprocess.run(
                    words,
                    cwd=self.folder,
                    env=self.environment,
                    capture_output=True,
                    text=True,
                    check=False,
                )
                assert done.returncode == 0, done.stdout + done.stderr
                return done.stdout
        return ""

    def text(self, block):
        for line, shown in exchanges(block, ">"):
            assert begins_as_shown(answer := self.player.ask(line), shown), (line, answer)

    def log(self, block):
        assert begins_as_shown(self.said, block), self.said

    def python(self, block):
        name = re.match(r"# Add to (\S+)\n", block)[1]
        self.save(name, f"{(self.folder / name).read_text()}\n{block}")

    yaml = python

    def diff(self, block):
        name, hunks = block.removeprefix("--- ").split("\n", 1)
        source = (self.folder / name).read_text()
        for hunk in hunks.split("@@\n"):
            lines = hunk.splitlines(keepends=True)
            old, new = ("".join(it[1:] for it in lines if it[0] != sign) for sign in "+-")
            assert source.count(old) == 1, old
            source = source.replace(old, new)
        self.save(name, source)

    def save(self, name, source):
        before, deadline = self.server.errors(), time.monotonic() + PATIENCE_SECONDS
        (draft := self.folder / "draft").write_text(source)
        draft.replace(self.folder / name)
        while not name.startswith("test_") and self.server.errors() == before:
            assert time.monotonic() < deadline, f"The server said nothing about {name}."
            time.sleep(0.02)
        self.said = self.server.errors().removeprefix(before)


def test_the_tutorial_does_what_it_shows(tmp_path):
    page = (ROOT / "docs" / "tutorial.md").read_text()
    with ExitStack() as stack:
        reader = Reader(tmp_path, stack)
        for language, block in re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL):
            getattr(reader, language)(block)
        assert reader.server.errors().count("Nothing was changed") == 1
        assert (
            '"module.migrated"'
            in reader.server.http.get(
                "/v0/log?limit=1000",
                headers={"X-Moondial-Admin": reader.environment["EVERWHILE_ADMIN_TOKEN"]},
            ).text
        )
    assert (reader.folder / "data").is_dir()
