import re
from pathlib import Path

from tests.served import Server

ROOT = Path(__file__).parent.parent


def block(page, language, holding=""):
    blocks = re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    return next(it for it in blocks if holding in it)


def test_the_example_of_a_rule_runs():
    names = {}
    exec(block("docs/rules.md", "python"), names)
    assert "light" in names["world"].world.registry.commands


def test_the_readme_s_first_message_and_the_protocol_s_query_work():
    with Server("memory") as server:
        body = re.search(r"-d '(.*)'", block("README.md", "sh", "curl"), re.DOTALL)[1]
        sent = server.http.post(
            "/v0/gate", content=body, headers={"content-type": "application/json"}
        )
        assert "Statement 2 ran attack" in sent.json()["reply"]
        assert server.command("ada", f"observe {block('docs/protocol.md', 'json')}")["ok"]


def test_every_link_between_pages_leads_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), (page.name, target)
