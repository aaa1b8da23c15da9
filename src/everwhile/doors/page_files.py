"""The files of `everwhile/web`, each under a strict content security policy."""

import re
from functools import cache
from hashlib import blake2b
from pathlib import Path
from urllib.parse import unquote

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

WEB = Path(__file__).parent.parent / "web"
CONSENT_COOKIE = "everwhile_mod"
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'none'; script-src {scripts}; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)
_ORIGIN = re.compile(r"https?://[a-z0-9.-]+(:[0-9]+)?(?=/)")


class PageFolder(Route):
    """Serves one folder. It is no part of the API, and so is not in the OpenAPI document."""

    def __init__(self, folder: str) -> None:
        async def serve(request: Request) -> Response:
            return page_file(request, f"{folder}/{request.path_params['file'] or 'index.html'}")

        super().__init__(f"/{folder}/{{file:path}}", serve, methods=["GET"], name=folder)


def page_folders() -> list[PageFolder]:
    return [PageFolder(it.name) for it in sorted(WEB.iterdir()) if it.is_dir()]


def page_file(request: Request, name: str) -> Response:
    if name not in _files():  # a table, so that no path from outside reaches the disk
        raise HTTPException(404)
    body, media_type, tag = _files()[name]
    headers = {
        "Content-Security-Policy": _POLICY.format(scripts=_script_sources(request)),
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "same-origin",
        "Cache-Control": "no-cache",
        "ETag": tag,
    }
    if request.headers.get("if-none-match") == tag:
        return Response(status_code=304, headers=headers)
    return Response(body, headers=headers, media_type=media_type)


def _script_sources(request: Request) -> str:
    """A link can name a mod, but only the page's own dialog can set the cookie that admits it."""
    mod = request.query_params.get("mod", "")
    origin = _ORIGIN.match(mod)
    if origin and unquote(request.cookies.get(CONSENT_COOKIE, "")) == mod:
        return f"'self' {origin[0]}"
    return "'self'"


@cache
def _files() -> dict[str, tuple[bytes, str, str]]:
    files = {}
    for path in WEB.rglob("*"):
        if media_type := _MEDIA_TYPES.get(path.suffix):
            body = path.read_bytes()
            tag = f'"{blake2b(body, digest_size=12).hexdigest()}"'
            files[path.relative_to(WEB).as_posix()] = (body, media_type, tag)
    return files
