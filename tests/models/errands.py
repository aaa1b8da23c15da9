"""A decision to ask for, and a model on a stand-in to ask."""

from contextlib import asynccontextmanager

from everwhile.cli.model_options import ModelOptions, open_models
from everwhile.models.asking import Errand, Form, Message, Nonsense, Prompt
from tests.stand_in import StandIn, in_turn

NAMES = {
    "openai": "gpt-4.1-mini",
    "claude": "claude-haiku-4-5",
    "gemini": "gemini-3.5-flash",
    "deepseek": "deepseek-v4-flash",
    "openrouter": "openai/gpt-4.1-mini",
    "ollama": "stand-in",
    "lmstudio": "stand-in",
    "compatible": "stand-in",
}
WIRES = ["openai", "claude", "gemini"]
PROMPT = Prompt("You keep the inn. You can wait, or greet.", [Message("user", "Ada enters.")], 100)
ERRAND = Errand("resident", "Maud")
GREET = {"thought": "A guest.", "tool": "greet"}
SCHEMA = {
    "type": "object",
    "properties": {
        "thought": {"type": "string"},
        "tool": {"type": "string", "enum": ["wait", "greet"]},
        "person": {"type": "string"},
    },
    "required": ["thought", "tool"],
}
NARROWED = {
    "anyOf": [
        {
            "type": "object",
            "properties": {
                "thought": {"type": "string", "maxLength": 20},
                "tool": {"const": "greet"},
                "person": {"enum": ["Ada"]},
            },
            "required": ["thought", "tool", "person"],
            "additionalProperties": False,
        }
    ]
}


def read(answer):
    if answer.get("tool") not in ("wait", "greet"):
        raise Nonsense("There is no such tool.")
    return answer


FORM = Form("decide", SCHEMA, read, lambda: NARROWED)


def options_for(server, provider="compatible", name=None, **more):
    model = f"{provider}:{name or NAMES[provider]}"
    return ModelOptions(model=model, model_url=server.url_for(provider), **more)


class Asking:
    def __init__(self, server, models):
        self.server, self.asked, self.models = server, server.asked, models
        self.model, self.total = models.pick("resident"), models.ledger.total
        self.states = []
        models.on_status(lambda status: self.states.append(status.state))

    def decide(self, errand=ERRAND):
        return self.model.fill(PROMPT, FORM, errand)


@asynccontextmanager
async def asking(*answers, provider="compatible", ledger=None, server=None, **options):
    with StandIn(in_turn(*answers), **server or {}) as stand_in:
        async with open_models(options_for(stand_in, provider, **options), ledger) as models:
            yield Asking(stand_in, models)
