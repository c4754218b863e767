"""The catalogue and the code that reads it agree, and each translation agrees with the English."""

import ast
import json
import re
from collections import defaultdict
from pathlib import Path

import pytest

from shared.sentences import catalogue, locales, plural_form

ROOT = Path(__file__).parents[2]
FORM = re.compile(r"_(zero|one|few|many|other)$")
FILE_NAME = re.compile(r"\.(js|json|html|css|txt|csv|db|xml|py)$")
ANY = "*"  # stands for a variable in a key


def parameters(sentences):
    """By key, whatever the plural form."""
    found = defaultdict(set)
    for key, text in sentences.items():
        found[FORM.sub("", key)] |= {*re.findall(r"\{\{(\w+)\}\}", text), *(["count"] if FORM.search(key) else [])}
    return dict(found)


ENGLISH = catalogue().sentences
NEEDS = parameters(ENGLISH)
NESTING = {FORM.sub("", key) for key, text in ENGLISH.items() if "$t(" in text}
TOPICS = {key.partition(".")[0] for key in NEEDS}


def is_key(text):
    looks_like_one = re.fullmatch(r"\w+\.[\w.*]+", text) and text.partition(".")[0] in TOPICS
    return text in NEEDS or (looks_like_one and not FILE_NAME.search(text))


def in_python(source):
    """Each text in it, and for one that is an argument, the names of the call's parameters."""
    tree = ast.parse(source)

    def texts(node):
        match node:
            case ast.Constant(value=str(text)):
                return [text]
            case ast.JoinedStr():
                return ["".join(part.value if isinstance(part, ast.Constant) else ANY for part in node.values)]
        return []

    for node in ast.walk(tree):
        yield from ((text, None) for text in texts(node) if not text.endswith("."))
        if isinstance(node, ast.Call) and all(each.arg for each in node.keywords):
            name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
            if name in ("t", "english", "sentence", "refusal", "Problem", "WordFileError") and node.args:
                key = node.args[-1]
                for choice in (key.body, key.orelse) if isinstance(key, ast.IfExp) else (key,):
                    yield from ((text, {each.arg for each in node.keywords}) for text in texts(choice))


def in_page(source):
    source = re.sub(r'\$\{[^{}"]+\}', ANY, source)
    yield from ((text, None) for text in re.findall(r"""(?=["`]([\w.*]+)["`])""", source))
    yield from ((text, set()) for text in re.findall(r'(?:\bt\(|data-t(?:-\w+)?=)"([\w.]+)"[)\s>]', source))
    for call in re.finditer(r'\bt\("([\w.]+)",\s*\{', source):
        rest = source[call.end() :]
        # Takes out what is in brackets, from the inside, until the first brace left is the one that ends the object.
        while (flatter := re.sub(r'"[^"\n]*"|\([^(){}]*\)|\{[^(){}]*\}|\[[^][]*\]', "", rest)) != rest:
            rest = flatter
        fields = rest[: rest.index("}")]
        if "..." not in fields:
            yield call[1], {field.partition(":")[0].strip() for field in fields.split(",")} - {""}


def uses():
    for file in sorted(file for folder in ("client", "server", "shared") for file in (ROOT / folder).rglob("*.*")):
        if reader := {".py": in_python, ".js": in_page, ".html": in_page}.get(file.suffix):
            for text, given in reader(file.read_text(encoding="utf-8")):
                if is_key(text):
                    is_prefix = text.endswith("_")
                    yield file.name, text + ANY if is_prefix else text, given


def keys_for(text):
    return [key for key in NEEDS if re.fullmatch(re.escape(text).replace(r"\*", ".*"), key)] if ANY in text else [text]


@pytest.fixture(scope="module")
def used():
    return list(uses())


def test_the_scan_finds_keys_and_their_parameters():
    assert ("a.b", {"x"}) in in_python('t("a.b" if y else f"a.{z}", x=1)')
    assert ("a.*", {"x"}) in in_python('model.t("a.b" if y else f"a.{z}", x=1)')
    assert ("a.b", {"x", "y"}) in in_page('t("a.b", { x, y: f(1, { z }) })')
    assert ("a.b", set()) in in_page('<p data-t="a.b">')


def test_no_key_is_missing(used):
    assert {(file, text) for file, text, _ in used if not NEEDS.keys() & keys_for(text)} == set()


def test_no_key_is_unused(used):
    assert sorted(NEEDS.keys() - {key for text in {text for _, text, _ in used} for key in keys_for(text)}) == []


def test_each_sentence_gets_its_parameters(used):
    given_somewhere = defaultdict(set)
    for file, text, given in used:
        if given is not None and text in NEEDS:
            assert given >= NEEDS[text], f"{file} gives {text} only {given}"
            given_somewhere[text] |= given
    # One call may serve two sentences, but a parameter that no sentence at all has is a slip.
    known = set().union(*NEEDS.values(), ["suggestion"])
    assert {key: given - known for key, given in given_somewhere.items() if given - known} == {}


@pytest.mark.parametrize("code", sorted(locales().keys() - {"en"}))
def test_a_translation_has_the_same_parameters_and_its_own_plural_forms(code):
    own = json.loads((ROOT / "shared" / "locales" / f"{code}.json").read_text(encoding="utf-8"))
    assert {key: needs for key, needs in parameters(own).items() if needs != NEEDS.get(key)} == {}
    assert {FORM.sub("", key) for key, text in own.items() if "$t({{" in text} == NESTING & parameters(own).keys()
    forms = {"other", *(plural_form(code, count) for count in range(30))}
    varying = {FORM.sub("", key) for key in own if f"{FORM.sub('', key)}_one" in ENGLISH}
    assert {f"{key}_{form}" for key in varying for form in forms} - own.keys() == set()
