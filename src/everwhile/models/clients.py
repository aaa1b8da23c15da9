"""Each provider's client, given its address and key outright so that it looks for no others."""

from typing import Any

import httpx2
from pydantic_ai.models import Model

from everwhile.models.providers import Choice

CONNECT_SECONDS = 10
NO_KEY = "none"  # the SDKs insist on one
# OpenAI's SDK adds an organisation, a project and any other header that its variables name.
_PLAIN_HEADERS = {"accept", "accept-encoding", "authorization", "host", "user-agent"}


def http_client(choice: Choice) -> httpx2.AsyncClient:
    borrows_sdk = choice.provider not in ("claude", "gemini", "openai")
    return httpx2.AsyncClient(
        timeout=httpx2.Timeout(3600, connect=CONNECT_SECONDS),  # each attempt has a deadline
        trust_env=not choice.on_loopback,
        follow_redirects=False,  # a key would go along
        event_hooks={"request": [_plain_headers] if borrows_sdk else []},
    )


async def _plain_headers(request: httpx2.Request) -> None:
    for name in list(request.headers):
        if name not in _PLAIN_HEADERS and not name.startswith("content-"):
            del request.headers[name]


def connect(choice: Choice, key: str, http: httpx2.AsyncClient) -> tuple[Model, dict[str, Any]]:
    """The model, and the settings that it always takes. Only its own SDK is imported."""
    match choice.provider:
        case "claude":
            return _claude(choice, key or NO_KEY, http)
        case "gemini":
            return _gemini(choice, key or NO_KEY, http)
    return _openai_like(choice, key or NO_KEY, http)


def _claude(choice: Choice, key: str, http: httpx2.AsyncClient) -> tuple[Model, dict[str, Any]]:
    from anthropic import AsyncAnthropic
    from pydantic_ai.models.anthropic import AnthropicModel
    from pydantic_ai.providers.anthropic import AnthropicProvider

    client = AsyncAnthropic(api_key=key, base_url=choice.address, http_client=http, max_retries=0)
    model = AnthropicModel(choice.name, provider=AnthropicProvider(anthropic_client=client))
    return model, {"anthropic_cache_instructions": True}


def _gemini(choice: Choice, key: str, http: httpx2.AsyncClient) -> tuple[Model, dict[str, Any]]:
    from google.genai.types import HttpRetryOptions
    from pydantic_ai.models.google import GoogleModel
    from pydantic_ai.providers.google import GoogleProvider

    provider = GoogleProvider(
        api_key=key,
        base_url=choice.address,
        http_client=http,
        retry_options=HttpRetryOptions(attempts=1),
    )
    return GoogleModel(choice.name, provider=provider), {}


def _openai_like(
    choice: Choice, key: str, http: httpx2.AsyncClient
) -> tuple[Model, dict[str, Any]]:
    from openai import AsyncOpenAI
    from pydantic_ai.models.deepseek import DeepSeekChatModel
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.models.openrouter import OpenRouterModel
    from pydantic_ai.profiles.openai import OpenAIModelProfile
    from pydantic_ai.providers.deepseek import DeepSeekProvider
    from pydantic_ai.providers.openai import OpenAIProvider
    from pydantic_ai.providers.openai_compatible import OpenAICompatibleProvider
    from pydantic_ai.providers.openrouter import OpenRouterProvider

    client = AsyncOpenAI(
        api_key=key,
        base_url=choice.address,
        http_client=http,
        max_retries=0,
        default_headers={"Authorization": f"Bearer {key}"},
    )
    careful = OpenAIModelProfile(
        openai_chat_streaming_requires_finish_reason=True,
        # Left to `answers`: the library takes a thought that was cut off for the answer.
        thinking_tags=("\0<", "\0>"),
    )
    match choice.provider:
        case "openai":
            openai = OpenAIProvider(openai_client=client)
            return OpenAIChatModel(choice.name, provider=openai, profile=careful), {}
        case "deepseek":
            deepseek = DeepSeekProvider(openai_client=client)
            unthinking = {"extra_body": {"thinking": {"type": "disabled"}}}
            return DeepSeekChatModel(choice.name, provider=deepseek, profile=careful), unthinking
        case "openrouter":
            router = OpenRouterProvider(openai_client=client)
            return OpenRouterModel(choice.name, provider=router, profile=careful), {
                "openrouter_provider": {"require_parameters": True},
                "openrouter_cache_instructions": True,
            }
    profile = OpenAIModelProfile(
        supports_json_schema_output=True,
        openai_supports_strict_tool_definition=False,
        openai_chat_supports_max_completion_tokens=False,
    )
    provider = OpenAICompatibleProvider(choice.provider, openai_client=client, profile=profile)
    settings = {"extra_body": {"reasoning_effort": "none"}} if choice.provider == "ollama" else {}
    return OpenAIChatModel(choice.name, provider=provider, profile=careful), settings
