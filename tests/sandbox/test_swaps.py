"""Changing a world's rules, in rehearsal."""

import hashlib
from textwrap import dedent

import pytest

from everwhile.kernel import snapshot
from everwhile.kernel.problems import DefinitionError, Problem
from everwhile.modules.code import read_code
from everwhile.sdk import HOUR
from everwhile.testing import Rehearsal

LAMPS = """
from everwhile.sdk import *
lamps = Module("lamps")

@lamps.component
class Lamp(Component):
    oil: Timed
    colour: str
    rubs: int = 0

@lamps.command
def light(turn: Turn) -> str:
    turn.actor.add(Lamp(oil=Timed(10, linear(per_hour=-1)), colour="red"))
    turn.schedule(gutter, after=HOUR, name=turn.actor.name)
    return "Lit."

@lamps.command
def rub(turn: Turn) -> str:
    turn.actor[Lamp].rubs += 1
    return "Rubbed."

@lamps.job
def gutter(turn: Turn, name: str) -> None:
    turn.tell(name, "It gutters.")
"""
HUES = (
    LAMPS.replace("@lamps.component", "@lamps.component(version=2)")
    .replace("colour: str", "hue: int")
    .replace('colour="red"', "hue=0")
    .replace("It gutters.", "It flickers.")
) + dedent("""
    @lamps.migration(Lamp, to=2)
    def to_hue(old):
        old["hue"] = len(old.pop("colour"))
        return old

    @lamps.command
    def tint(turn: Turn) -> str:
        turn.actor[Lamp].hue += 1
        return "Tinted."
    """)


class Workbench(Rehearsal):
    def __init__(self, folder):
        super().__init__("disremembered")
        self.path = folder / "lamps.py"
        self.put(LAMPS)
        self.ada = self.join("ada")
        self.ada.do("light")

    def put(self, source):
        self.path.write_text(source)
        self.swap(self.path)

    def ask_for(self, plan):
        """As an admin who has not consented."""
        self.stage.adopt(self.stage.prepare(plan(self.stage.planner())))
        self.stage.commit()

    def ask_to_put(self, source):
        self.path.write_text(source)
        self.ask_for(lambda it: it.with_code(read_code(self.path), replacing=True))

    def lamp(self, player=None):
        return (
            (player or self.ada).observe({"root": "self"})["components"].get("disremembered.lamp")
        )


@pytest.fixture
def bench(tmp_path):
    return Workbench(tmp_path)


def test_a_swap_is_logged_by_hash_migrates_and_keeps_pending_jobs(bench):
    bench.put(HUES)
    (swapped,) = [it for it in bench.log.read() if it.kind == "module.swapped"]
    digests = [hashlib.sha256(it.encode()).hexdigest() for it in (HUES, LAMPS)]
    assert [swapped.payload["hash"], swapped.payload["previous"]] == digests
    assert "tint" in bench.ada.do("help")["verbs"]
    bench.advance(HOUR)
    assert "It flickers." in bench.ada.heard()
    assert bench.lamp() == {"oil": 9, "hue": 3, "rubs": 0}


def test_a_swap_outlives_a_restart_and_a_snapshot(bench):
    bench.put(HUES)
    bench.path.unlink()
    versions = snapshot.load(snapshot.dump(bench.world.state)).versions
    assert (versions.modules, versions.saved) == (
        bench.world.state.versions.modules,
        bench.world.state.versions.saved,
    )
    head = bench.log.head
    bench.restart()
    assert bench.log.head == head
    assert bench.ada.type("tint").ok
    bench.revert("lamps")
    bench.restart()
    assert bench.lamp()["colour"] == "red"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (LAMPS + "oops(", "SyntaxError"),
        (LAMPS.replace("colour: str", "hue: int"), "raise its version"),
        (
            HUES.replace('old.pop("colour")', 'old.pop("color")'),
            r'(?s)"lamps.py", line \d+.*KeyError',
        ),
        (HUES.replace('len(old.pop("colour"))', 'old.pop("colour")'), "holds int, not str"),
        (HUES.replace("return old", "while True: pass"), "out of fuel"),
        (HUES.replace("def rub", "def look"), "both have look"),
        (HUES.replace("def rub", "def ban"), "both have ban"),
        (HUES.replace('"lamps")', '"lamps", reads=["rooms.rom"])'), "mean rooms.room"),
    ],
    ids=range(8),
)
def test_a_version_that_does_not_load_or_migrate_changes_nothing(bench, source, cause):
    before = bench.world.state.seq, bench.lamp()
    with pytest.raises(DefinitionError, match=cause):
        bench.put(source)
    assert before == (bench.world.state.seq, bench.lamp())
    assert "tint" not in bench.ada.do("help")["verbs"]
    assert bench.ada.type("rub").prose == "Rubbed."


def test_only_more_capabilities_need_consent(bench):
    def asking(**lists):
        return LAMPS.replace('"lamps")', f'"lamps", **{lists})')

    bench.put(asking(writes=["rooms.*"]))
    bench.ask_to_put(asking(reads=["rooms.room"], writes=["rooms.exits"]))
    with pytest.raises(Problem) as refusal:
        bench.ask_to_put(asking(reads=["*"], writes=["rooms.exits"], listens=["slain"]))
    assert refusal.value.detail["asks"] == ["lamps reads *", "lamps listens to slain"]
    with pytest.raises(Problem, match=r"1 pending disremembered\.gutter will fail"):
        bench.ask_to_put(LAMPS.replace("gutter", "splutter"))


def test_going_back_undoes_the_migration_and_keeps_what_it_did_not_touch(bench):
    bench.put(HUES)
    bench.ada.do("rub")
    bench.advance(2 * HOUR)
    bench.ask_for(lambda it: it.reverted("lamps"))
    assert bench.lamp() == {"oil": 8, "colour": "red", "rubs": 1}
    bench.ask_for(lambda it: it.reverted("lamps"))
    assert bench.lamp() == {"oil": 8, "hue": 3, "rubs": 1}


def test_going_back_needs_consent_to_lose_what_players_did_since(bench):
    bench.put(HUES)
    bench.ada.do("tint")
    (bo := bench.join("bo")).do("light")
    with pytest.raises(Problem, match=r"disremembered\.lamp .* lost \(2 in all"):
        bench.ask_for(lambda it: it.reverted("lamps"))
    assert bench.lamp()["hue"] == 4
    bench.revert("lamps")
    assert (bench.lamp()["colour"], bench.lamp(bo)) == ("red", None)


def test_an_unloaded_modules_data_waits_for_it(bench):
    bench.ada.do("rub")
    bench.ask_for(lambda it: it.without("lamps"))
    bench.restart()
    assert not bench.ada.type("rub").ok
    bench.revert("lamps")
    assert bench.ada.type("rub").ok
    assert bench.lamp()["rubs"] == 2


def test_a_bundled_module_can_be_unloaded_and_brought_back_but_not_from_under_another(bench):
    bench.ask_for(lambda it: it.without("emotes"))
    bench.restart()
    assert not bench.ada.type("emote waves").ok
    bench.revert("emotes")
    assert bench.ada.type("emote waves").ok
    with pytest.raises(DefinitionError):
        bench.ask_for(lambda it: it.without("rooms"))


def test_a_modules_own_component_on_a_creature_does_not_make_it_immortal(bench):
    bench.put(
        LAMPS
        + dedent("""
        @lamps.command
        def brand(turn: Turn) -> str:
            for creature in turn.actor.place.contents("creature"):
                creature.add(Lamp(oil=Timed(1), colour="blue"))
            return "Branded."
        """)
    )
    bench.ada.do("east")
    bench.ada.do("brand")
    assert any(bench.ada.do("attack wisp")["killed"] for _ in range(4))


def test_a_file_as_windows_saves_it_is_the_same_module(tmp_path):
    clean, saved = tmp_path / "a" / "lamps.py", tmp_path / "b" / "lamps.py"
    for path, text in ((clean, LAMPS), (saved, "\ufeff" + LAMPS.replace("\n", "\r\n"))):
        path.parent.mkdir()
        path.write_bytes(text.encode())
    assert read_code(clean) == read_code(saved)
    saved.write_bytes(LAMPS.encode("utf-16"))
    with pytest.raises(DefinitionError, match="not UTF-8"):
        read_code(saved)


def test_a_module_takes_along_only_the_files_that_it_imports(tmp_path):
    files = {
        "lamps.py": "from . import (\n  wicks,\n)",
        "wicks.py": "import oil.grades",
        "oil/grades.py": "",
    }
    (tmp_path / "oil").mkdir()
    for name, text in {**files, "private.py": ""}.items():
        (tmp_path / name).write_text(text)
    assert read_code(tmp_path / "lamps.py").files == files


def test_a_new_type_of_item_needs_a_migration_that_gives_it(bench):
    with_marks = LAMPS.replace("rubs: int = 0", "rubs: int = 0\n    marks: list[str] = ['a']")
    bench.put(with_marks)
    numbered = with_marks.replace("list[str] = ['a']", "list[int] = []")
    with pytest.raises(DefinitionError, match="type of the items of marks"):
        bench.put(numbered)
    idle = "\n@lamps.migration(Lamp, to=2)\ndef same(old):\n    return old\n"
    with pytest.raises(DefinitionError, match="each item of marks is int, not str"):
        bench.put(numbered.replace("@lamps.component", "@lamps.component(version=2)") + idle)
