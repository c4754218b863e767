import pytest

from client.app.stdio import system_locale
from shared.sentences import ENGLISH


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "pl_PL.UTF-8"}, "pl_PL.UTF-8"),
        ({"LANG": "pl_PL.UTF-8", "LC_MESSAGES": "de_DE", "LC_ALL": ""}, "de_DE"),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "uk:en"}, "uk"),
        ({"LC_ALL": "C.UTF-8", "LANG": "pl_PL.UTF-8", "LANGUAGE": "uk"}, ENGLISH),
        ({}, ""),
    ],
)
def test_the_systems_language_is_read_as_gettext_reads_it(variables, expected):
    assert system_locale(variables) == expected
