import re

import pytest

from everwhile import clear
from everwhile.doors import briefing
from everwhile.modules.blueprint import bundled_worlds
from everwhile.modules.loader import WorldSource
from everwhile.testing import Rehearsal, world_of
from tests.lanterns import lanterns

every_world = pytest.mark.parametrize("world", [*bundled_worlds(), world_of(lanterns)])


@every_world
def test_the_invitation_passes_the_world_s_checker_without_a_warning(world):
    stage = Rehearsal(world).stage
    assert clear.check(briefing.invitation(stage, "/w/some"), stage.vocabulary).findings == []


@every_world
def test_every_example_in_the_instructions_passes_the_checker(world):
    stage = Rehearsal(world).stage
    examples = re.findall(r"^ *(\[(DO|ASK)\] .*)", briefing.instructions(stage), re.MULTILINE)
    assert examples
    for line, tag in examples:
        intent = "REQUEST" if tag == "DO" else "QUERY"
        text = f"FROM: ada\nTO: {stage.world.name}\nINTENT: {intent}\n\n{line}"
        assert clear.check(text, stage.vocabulary).verdict == "PASS", line


def test_the_invitation_passes_in_a_world_that_forbids_its_words():
    plain = world_of(lanterns)
    glossary = {"glossary": {"keeper": {"definition": "One who is here.", "aliases": ["citizen"]}}}
    stage = Rehearsal(WorldSource(plain.definition, plain.modules, plain.data, glossary)).stage
    invitation = briefing.invitation(stage, "")
    assert "[QUOTE] A citizen acts" in invitation
    assert clear.check(invitation, stage.vocabulary).verdict == "PASS"


def test_the_instructions_give_a_world_s_own_verbs_and_no_admin_s():
    text = briefing.instructions(Rehearsal(world_of(lanterns)).stage)
    assert "TO: test\n" in text
    assert "- light LANTERN: Light a lantern within reach." in text
    assert "- forget" not in text
    assert "disremembered" not in text.lower()


@pytest.mark.parametrize("base", ["", "/w/disremembered"])
def test_the_invitation_and_the_guide_are_plain_text_whose_paths_exist(server, base):
    invitation, guide = server.http.get(f"{base}/"), server.http.get(f"{base}/llms.txt")
    assert invitation.text.startswith("FROM: disremembered\n")
    assert guide.text.startswith("# Disremembered\n")
    for page, pattern in ((invitation, r"path (/\S+)"), (guide, r"\]\((/[^)]+)")):
        assert page.headers["content-type"] == "text/plain; charset=utf-8"
        paths = re.findall(pattern, page.text)
        assert f"{base}/mcp" in paths
        assert {server.http.get(path).status_code for path in paths} == {200, 405}
