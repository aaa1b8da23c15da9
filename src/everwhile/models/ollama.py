"""Ollama, which drops the start of a prompt that does not fit, and says nothing."""

import httpx2
import msgspec

from everwhile.models.backend import Reply, Request, Trouble
from everwhile.models.line import input_estimate
from everwhile.models.remote import Remote

USUAL_CONTEXT = 4096


class _Loaded(msgspec.Struct):
    name: str
    context_length: int = USUAL_CONTEXT


class _Running(msgspec.Struct):
    models: list[_Loaded]


class Ollama(Remote):
    _context = USUAL_CONTEXT

    async def ask(self, request: Request) -> Reply:
        needed = input_estimate(request) + request.prompt.max_tokens
        if needed > self._context and not self._choice.paid:
            self._context = await self._context_now()
            if needed > self._context:
                raise Trouble(
                    "context",
                    f"Ollama gives it {self._context:,} tokens of context, and about {needed:,} "
                    "are needed. Start Ollama with OLLAMA_CONTEXT_LENGTH=16384.",
                )
        return await super().ask(request)

    async def _context_now(self) -> int:
        """Only a loaded model's is told, and an empty request loads one."""
        api, name = self._choice.address.removesuffix("/v1") + "/api", self._choice.name
        headers = {"Authorization": f"Bearer {self._key}"} if self._key else {}
        try:
            await self._http.post(
                f"{api}/generate", json={"model": name}, headers=headers, timeout=self._patience
            )
            listed = await self._http.get(f"{api}/ps", headers=headers, timeout=self._patience)
            running = msgspec.json.decode(listed.content, type=_Running)
        except httpx2.HTTPError:
            raise Trouble("unreachable", f"Nothing answers at {api}. Is it running?") from None
        except msgspec.DecodeError:
            return USUAL_CONTEXT
        own = (it.context_length for it in running.models if it.name in (name, f"{name}:latest"))
        return next(own, USUAL_CONTEXT)
