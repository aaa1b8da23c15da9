import ast
from string import Formatter

from everwhile.modules.blueprint import WORLDS, common_data
from tests.village.tarry import source

PROSE = source().data["prose"]
NODES = [it for path in WORLDS.glob("village/*.py") for it in ast.walk(ast.parse(path.read_text()))]


def test_every_line_that_a_rule_names_exists_and_gets_its_blanks():
    calls = [
        it
        for it in NODES
        if isinstance(it, ast.Call)
        and getattr(it.func, "attr", "") in ("prose", "refusal")
        and isinstance(it.args[0], ast.Constant)
    ]
    assert len(calls) > 100
    for call in calls:
        key, given = call.args[0].value, {it.arg for it in call.keywords}
        blanks = {name for _, name, _, _ in Formatter().parse("".join(PROSE[key])) if name}
        assert None in given or blanks <= given, key


def test_no_line_is_left_unused():
    written = {it.value for it in NODES if isinstance(it, ast.Constant)}
    stems = tuple(it for it in written if isinstance(it, str) and len(it) > 1 and it.endswith("_"))
    own = PROSE.keys() - common_data()["prose"].keys()
    assert [key for key in own - written if not key.startswith(stems)] == []
