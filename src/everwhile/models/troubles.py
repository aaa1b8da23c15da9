"""From a provider's error to a cause that a user can act on, with no key in it."""

import math
import re

from pydantic_ai import exceptions as errors

from everwhile.models.answers import printable
from everwhile.models.backend import Trouble
from everwhile.models.providers import Choice

LONGEST_WAIT = 3600.0  # seconds, whatever a Retry-After says
_KEY_LIKE = re.compile(r"\b(?:sk-|AIza)[\w*.-]{6,}")  # providers quote a wrong key in part


def redacted(text: str, key: str) -> str:
    return printable(_KEY_LIKE.sub("[key]", text.replace(key, "[key]") if key else text))


def trouble_from(error: Exception, choice: Choice, key: str) -> Trouble:
    status = getattr(error, "status_code", 0)
    said = redacted(_message(getattr(error, "body", None)) or str(error), key)
    said = f"({status}: {said})" if status else f"({said})"
    wait = getattr(error, "retry_after", None)
    wait = min(max(wait, 0), LONGEST_WAIT) if wait is not None and math.isfinite(wait) else None
    midway = getattr(error, "in_stream", False)
    if isinstance(error, errors.ModelAuthenticationError) or status in (401, 403):
        return Trouble("key", f"{'The key was refused' if key else 'It wants a key'} {said}.")
    if isinstance(error, errors.ModelQuotaExceededError) or status == 402:
        return Trouble("credit", f"The account has no credit or quota left {said}.")
    if isinstance(error, errors.ModelContextWindowExceededError) or "context size" in said:
        return Trouble("context", f"The prompt is too long for it {said}.")
    if isinstance(error, errors.ContentFilterError):
        return Trouble("filtered", "The provider's content filter stopped the answer.", billed=True)
    # With `require_parameters`, OpenRouter says 404 of a model that cannot call tools.
    if status == 404 and "No endpoints found that" not in said:
        return Trouble("not_found", f"{choice.address} has no such model, or path {said}.")
    if isinstance(error, errors.ModelRateLimitError) or status == 429:
        return Trouble("busy", f"It is limiting our rate {said}.", wait=wait, billed=midway)
    if isinstance(error, TimeoutError | errors.ModelTimeoutError) or status in (408, 504):
        return Trouble("timeout", "It did not answer in time.", billed=True)
    if status >= 500:
        return Trouble("server", f"Its server failed {said}.", wait=wait, billed=midway)
    if isinstance(error, errors.ModelRequestRejectedError | errors.UserError) or status >= 300:
        return Trouble("refused", f"It refused the request {said}.")
    if _never_connected(error):
        return Trouble("unreachable", f"Nothing answers at {choice.address}. Is it running?")
    return Trouble("server", f"Its reply broke off or made no sense {said}.", billed=True)


def _message(body: object) -> str:
    while isinstance(body, dict):
        body = body.get("error") or body.get("message")
    return body if isinstance(body, str) else ""


def _never_connected(error: BaseException | None) -> bool:
    while error and type(error).__name__ not in ("ConnectError", "ConnectTimeout"):
        error = error.__cause__
    return error is not None
