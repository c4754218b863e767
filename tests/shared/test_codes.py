"""The page's tests read the same cases."""

import json
from pathlib import Path

import pytest

from shared.codes import code_in, read_code

CASES = json.loads((Path(__file__).parents[1] / "cases/codes.json").read_text("utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: ascii(case["text"]))
def test_a_code_is_read_from_whatever_people_paste(case):
    assert (code_in(case["text"]), read_code(case["text"])) == (case["found"], case["read"])
