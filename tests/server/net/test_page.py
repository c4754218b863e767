"""How the page's files are joined, and how long a browser may keep them."""

import re
from graphlib import CycleError

import pytest

from server.net import page
from tests.support.serving import get


def test_a_module_comes_after_those_that_it_imports_and_keeps_its_own_names():
    script = page.link(
        {
            "room/a.js": 'import {\n  $,\n  one as first,\n} from "../base/b.js";\nconst own = first();\n',
            "base/b.js": "const own = 1;\nexport const $ = 2;\nexport async function one() {}\n",
        }
    )
    assert " ".join(script.split()) == (
        'const modules = {}; modules["base/b.js"] = (() => { const own = 1; const $ = 2; async function one() {} '
        'return { $, one }; })(); modules["room/a.js"] = (() => { const { $, one: first, } = modules["base/b.js"]; '
        "const own = first(); return { }; })();"
    )


def test_imports_may_not_form_a_cycle():
    with pytest.raises(CycleError):
        page.link({"a.js": 'import { b } from "./b.js";\n', "b.js": 'import { a } from "./a.js";\n'})


def test_the_page_has_no_import_or_export_that_the_joining_does_not_know():
    assert re.findall(r"^(?:import|export)\b.*", page.file("main.js").body.decode(), re.MULTILINE) == []


def test_only_what_is_asked_for_by_this_version_may_be_kept(server):
    _, headers, document = get(server.port, "/")
    assert headers["Cache-Control"] == "no-cache"
    (script,) = re.findall(r'"(main\.js\?v=\w+)"', document)
    assert "immutable" in get(server.port, f"/{script}")[1]["Cache-Control"]
    for path in ("/main.js", "/main.js?v=older", "/locales.json", "/locales/en.json", "/icon.svg", "/index.html"):
        status, headers, _ = get(server.port, path)
        assert (status, headers["Cache-Control"]) == (200, "no-cache")


@pytest.mark.parametrize(("accepted", "code"), [("sv-SE, pt-BR;q=0.8, en;q=0.5", "pt"), ("sv", "en"), ("", "en")])
def test_the_catalogue_is_fetched_beside_the_script(server, accepted, code):
    link = get(server.port, "/", **{"Accept-Language": accepted})[1]["Link"]
    assert link.startswith(f"<locales/{code}.json?v={page.version()}>; rel=preload")
