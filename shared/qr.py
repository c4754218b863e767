"""QR codes, as rows of modules and as text."""

from itertools import zip_longest

QUIET_ZONE = 2
_HALVES = {("0", "0"): " ", ("1", "0"): "▀", ("0", "1"): "▄", ("1", "1"): "█"}


def qr_rows(link: str) -> list[str]:
    import segno  # slow to import, and most runs never need it

    return ["".join(map(str, row)) for row in segno.make_qr(link, error="l").matrix]


def qr_lines(rows: list[str], ink: str = "1") -> list[str]:
    """Two rows to a line. The modules equal to `ink` get the text colour, so "1" is for black on white."""
    blank = ["0" * len(rows)] * QUIET_ZONE
    padded = [
        ["1" if module == ink else "0" for module in row.center(len(rows) + 2 * QUIET_ZONE, "0")]
        for row in blank + rows + blank
    ]
    pairs = zip_longest(padded[::2], padded[1::2], fillvalue=padded[0])
    return ["".join(_HALVES[pair] for pair in zip(upper, lower, strict=True)) for upper, lower in pairs]


def qr_for_terminal(rows: list[str], colour: bool) -> str:
    """With colour it is black on white on any terminal. Without, it is right on a dark one and inverted on a light."""
    if not colour:
        return "\n".join(qr_lines(rows, ink="0"))
    return "\n".join(f"\x1b[38;5;16;48;5;231m{line}\x1b[0m" for line in qr_lines(rows))
