"""The daily word's result, and the review."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.fingers import in_view, places


@pytest.fixture
def site(start_server, tmp_path):
    return start_server("--store", tmp_path / "store.db")


async def test_the_result_is_copied_over_plain_http_and_the_review_moves_no_button(visit):
    ann = await visit(locale="en-GB")
    await ann.page.fill("#name", "Ann")
    await ann.press("Daily word")
    await ann.sees("#progress", "Daily word")
    await ann.sees("#progress", re.compile(r"\d [A-Z][a-z]+"))  # The British put the day before the month.
    await expect(ann.page.locator("#show-host")).to_be_hidden()
    await ann.page.keyboard.type("eqzxjvkwfybhmpgu")
    await ann.sees("#daily-next", "The next word comes in")
    result = await ann.page.inner_text("#daily-result")
    assert "\n" in result

    where = await places(ann, "#share")
    await ann.page.click("#show-review")
    await ann.sees("#chances li:first-child", "%")
    assert await places(ann, "#share") == where
    await in_view(ann, "#share")

    await ann.press("Copy the result")
    await ann.sees("#toast", "Copied")
    await ann.page.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
    await ann.page.keyboard.press("Control+v")
    await expect(ann.page.locator("body > textarea")).to_have_value(result)
