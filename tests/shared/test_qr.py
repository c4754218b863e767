"""The QR text is drawn as a terminal would draw it, and the picture is read by a real scanner."""

import shutil
import subprocess

import pyte
import pytest

from shared.qr import qr_for_terminal, qr_rows

pytestmark = pytest.mark.skipif(not shutil.which("zbarimg"), reason="needs zbarimg (Debian: zbar-tools)")
LINKS = ["http://192.168.1.5:8765/#KQXP", "https://games.school.example.org/year-7/hangman/#BCDFGHJKMN"]
DARK, LIGHT = (220, 20), (20, 245)  # the grey of the text and of the background
GREYS = {"000000": 0, "ffffff": 255}
DOTS = 6


def scan(text, theme, picture, *options):
    screen = pyte.Screen(60, 30)
    pyte.Stream(screen).feed("".join(f"\r\n   {line}" for line in text.splitlines()))
    dots = b""
    for line in range(screen.lines):
        cells = [screen.buffer[line][column] for column in range(screen.columns)]
        for inked in ("▀█", "▄█"):
            greys = [GREYS.get(c.fg, theme[0]) if c.data in inked else GREYS.get(c.bg, theme[1]) for c in cells]
            dots += b"".join(bytes([grey]) * DOTS for grey in greys) * DOTS
    picture.write_bytes(b"P5 %d %d 255\n" % (screen.columns * DOTS, screen.lines * 2 * DOTS) + dots)
    command = ["zbarimg", "--quiet", "--raw", "--nodbus", *options, picture]
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


@pytest.mark.parametrize("link", LINKS)
@pytest.mark.parametrize(("colour", "theme"), [(True, DARK), (True, LIGHT), (False, DARK)])
def test_the_code_scans(link, colour, theme, tmp_path):
    assert scan(qr_for_terminal(qr_rows(link), colour), theme, tmp_path / "qr.pgm") == link


def test_without_colour_a_light_terminal_shows_it_inverted(tmp_path):
    text = qr_for_terminal(qr_rows(LINKS[0]), colour=False)
    assert "\x1b" not in text
    assert scan(text, LIGHT, tmp_path / "qr.pgm", "-Stest-inverted") == LINKS[0]
