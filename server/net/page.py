"""Puts the web page together from server/static/: one document, one script and one style sheet.

Every request costs a phone two round trips, and a clone has no bundler, so the server joins the files itself.
"""

import gzip
import html
import posixpath
import re
from collections.abc import Callable
from functools import cache, partial
from graphlib import TopologicalSorter
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from shared import sentences
from shared.protocol import encode

_STATIC = Path(__file__).parents[1] / "static"
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|class|function|async function) ([\w$]+))", re.MULTILINE)
_FOR_READERS = re.compile(r"^ *(//[^\n]*|/\*((?!\*/).)*\*/)\n|^ +", re.MULTILINE | re.DOTALL)


class File(NamedTuple):
    body: bytes
    gzipped: bytes
    content_type: str
    tag: str
    version: str  # of the whole page


def file(name: str) -> File | None:
    return _built(name) if name in _recipes() else None


@cache
def version() -> str:
    """Changes with anything that the page loads."""
    sources = sorted(path for path in _STATIC.rglob("*") if path.suffix in _TYPES)
    catalogues = sorted(Path(sentences.__file__).with_name("locales").glob("*.json"))
    return _digest(b"".join(path.read_bytes() for path in (Path(__file__), *sources, *catalogues)))


def preload(accepted: str) -> str:
    """A Link header for the catalogue that the script will probably want, given the browser's Accept-Language."""
    code = next((code for code in re.findall(r"(?:^|,) *(\w+)", accepted) if code in sentences.locales()), "en")
    return f"<locales/{code}.json?v={version()}>; rel=preload; as=fetch; crossorigin"


def link(modules: dict[str, str]) -> str:
    """Joins ES modules, given by path, into one script in which each keeps its own scope.

    It knows named imports, and `export` before a constant, a function or a class. Imports may not form a cycle.
    """

    def resolved(importer: str, path: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(importer), path))

    def scoped(name: str) -> str:
        body = _IMPORT.sub(
            lambda found: f'const {found[1].replace(" as ", ": ")} = modules["{resolved(name, found[2])}"];',
            modules[name],
        )
        exports = ", ".join(_EXPORT.findall(body))
        return f'modules["{name}"] = (() => {{\n{_EXPORT.sub("", body)}return {{ {exports} }};\n}})();\n'

    imports = {name: [resolved(name, path) for _, path in _IMPORT.findall(text)] for name, text in modules.items()}
    return "const modules = {};\n" + "".join(map(scoped, TopologicalSorter(imports).static_order()))


@cache
def _recipes() -> dict[str, Callable[[], str]]:
    return {
        "index.html": _document,
        "main.js": lambda: link(_parts(".js") | {"main.js": _read("main.js")}),
        "main.css": lambda: "".join(_parts(".css").values()),
        "too-old.js": partial(_read, "too-old.js"),
        "icon.svg": partial(_read, "icon.svg"),
        "locales.json": lambda: encode(sentences.locales()).decode(),
        **{f"locales/{code}.json": partial(_catalogue, code) for code in sentences.locales()},
    }


@cache
def _built(name: str) -> File:
    """Made one at a time, when first asked for, so that the first visitor holds up no room."""
    body = _recipes()[name]().encode()
    return File(body, gzip.compress(body), _TYPES[Path(name).suffix], f'W/"{_digest(body)}"', version())


def _document() -> str:
    locales = html.escape(encode(sentences.locales()).decode())
    frame = _read("index.html").replace("{version}", version()).replace("{locales}", locales)
    return frame.replace("<!-- parts -->", "".join(_parts(".html").values()))


def _catalogue(code: str) -> str:
    return encode(sentences.catalogue(code).sentences).decode()


def _parts(suffix: str) -> dict[str, str]:
    """The folders' files of one kind, by name. Those in a subfolder come last, so their styles win."""
    paths = sorted(_STATIC.glob(f"*/**/*{suffix}"), key=lambda path: (len(path.parts), path))
    return {name: _read(name) for name in (path.relative_to(_STATIC).as_posix() for path in paths)}


def _read(name: str) -> str:
    """Indentation and comments on lines of their own are left out, since a browser has no use for them."""
    return _FOR_READERS.sub("", (_STATIC / name).read_text("utf-8"))


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]
