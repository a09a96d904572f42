"""Plain HTTP: the console, the module's files, its manifest and its zip."""

import json
import re
from functools import cache
from http import HTTPStatus
from pathlib import Path

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

import heatcheck

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".md": "text/plain; charset=utf-8",
}
_TEXT = "text/plain; charset=utf-8"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_PRELOADED = ("console/", "scripts/client/", "scripts/ui/")
_HOST = re.compile(r"[\w.\-\[\]:]{1,255}", re.ASCII)
_PREFIX = re.compile(r"(/[\w\-]+){1,8}/?", re.ASCII)


@cache
def _files() -> dict[str, bytes]:
    """The fixed list of what can be served. A request is only ever a key into it."""
    package = Path(heatcheck.__file__).parent
    folder = package / "foundry_module"
    if not folder.is_dir():  # A checkout, not a wheel.
        folder = package.parents[1] / "foundry-module"
    paths = sorted(path for path in folder.rglob("*") if path.suffix in _TYPES)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@cache
def _console() -> bytes:
    scripts = (name for name in _files() if name.endswith(".js") and name.startswith(_PRELOADED))
    links = "".join(f'<link rel="modulepreload" href="module/{name}">' for name in scripts)
    return _files()["console/index.html"].replace(b"<!-- modulepreload -->", links.encode())


def _manifest(base: str) -> bytes:
    manifest = json.loads(_files()["module.json"])
    return json.dumps(
        manifest | {"manifest": f"{base}module.json", "download": f"{base}module.zip"}, indent=2
    ).encode()


def _zip(base: str) -> bytes:
    import io
    import zipfile

    archive = io.BytesIO(_zip_without_manifest())
    with zipfile.ZipFile(archive, "a") as module:
        module.writestr("module.json", _manifest(base))
    return archive.getvalue()


@cache
def _zip_without_manifest() -> bytes:
    import io
    import zipfile

    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as module:
        for name, content in _files().items():
            if name != "module.json" and not name.startswith("console/"):
                module.writestr(name, content)
    return archive.getvalue()


def _public_base(request: Request) -> str:
    """The address that the client used, as far as it or a proxy says."""

    def header(name: str, shape: re.Pattern[str], otherwise: str) -> str:
        return next((value for value in request.headers.get_all(name) if shape.fullmatch(value)), otherwise)

    scheme = header("X-Forwarded-Proto", re.compile("https?"), "http")
    prefix = header("X-Forwarded-Prefix", _PREFIX, "").rstrip("/")
    return f"{scheme}://{header('Host', _HOST, '127.0.0.1')}{prefix}/"


def _content(request: Request) -> tuple[bytes, str] | None:
    match path := request.path.partition("?")[0]:
        case "/healthz":
            return b"ok\n", _TEXT
        case "/":
            return _console(), _TYPES[".html"]
        case "/module.json":
            return _manifest(_public_base(request)), _TYPES[".json"]
        case "/module.zip":
            return _zip(_public_base(request)), "application/zip"
    name = path.removeprefix("/module/")
    return (_files()[name], _TYPES[Path(name).suffix]) if name != path and name in _files() else None


def respond(request: Request) -> Response:
    if request.method not in ("GET", "HEAD"):
        return _plain(HTTPStatus.METHOD_NOT_ALLOWED)
    content = _content(request)
    response = _response(HTTPStatus.OK, *content) if content else _plain(HTTPStatus.NOT_FOUND)
    if request.method == "HEAD":
        response.body = b""
    return response


def _plain(status: HTTPStatus) -> Response:
    return _response(status, f"{status.phrase}\n".encode(), _TEXT)


def _response(status: HTTPStatus, body: bytes, content_type: str) -> Response:
    headers = {
        "Content-Type": content_type,
        "Content-Length": str(len(body)),
        "Cache-Control": "no-cache",
        "Content-Security-Policy": _POLICY,
        "Cross-Origin-Resource-Policy": "same-origin",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }
    return Response(status.value, status.phrase, Headers(headers), body)
