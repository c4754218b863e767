"""What holds for the browser client's files, with no browser needed."""

import re
from pathlib import Path

import server
from server.net import page
from shared import limits, protocol
from shared.protocol import word_files

FILES = {file.name: file.read_bytes() for file in (Path(server.__file__).parent / "static").rglob("*.*")}


def test_it_is_under_100_kb_as_sent():
    assert (
        sum(len(page.file(name).gzipped) for name in ("index.html", "main.js", "main.css", "locales/uk.json")) < 100_000
    )


def test_its_numbers_are_those_of_the_protocol():
    copies = {name: int(value) for name, value in re.findall(r"const (\w+) = (\d+);", FILES["protocol.js"].decode())}
    originals = vars(limits) | vars(word_files) | vars(protocol)
    assert "SENT_FILE_BYTES" in copies
    assert copies == {name: originals[name] for name in copies}


def test_nothing_turns_text_into_markup():
    sinks = rb"innerHTML|outerHTML|insertAdjacentHTML|setHTML|document\.write|DOMParser|createContextualFragment"
    assert [name for name, content in FILES.items() if re.search(sinks, content)] == []
