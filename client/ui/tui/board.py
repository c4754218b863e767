"""The player's own board: the picture, the word, the keys, and how it ended."""

from collections.abc import Iterator, Sequence

from client.play import pages, standings, wording
from client.play.model import Model
from client.ui import pictures
from client.ui.styled import Line, beside, clamp, cut, fit, line_width, padded, width, with_own, wrap, wrap_all
from shared.protocol import Round

ROOMY_FROM_ROWS = 11
_STARS = 3
_MOST_KEYS = 120
# More keys than English has, like a podium or a daily result, may need the picture's place on a small screen.
_MANY_KEYS = 27
# A blank that counts as a left-to-right letter. A terminal that reorders right-to-left text by itself then leaves
# the cells where they were put, like one that does not.
_FIRM_BLANK = "\u2800"


def draw(model: Model, columns: int, rows: int, extra: Sequence[Line] = ()) -> list[Line]:
    """The picture, with the word beside it. `extra` lines fill what room is left there, and the last may wrap."""
    if not (round_ := model.round):
        return wrap_all([[], [("", wording.mode(model))], []], columns) + [cut(line, columns) for line in extra]
    left = pictures.WIDTH + (2 if columns >= 50 else 1)
    lines = _facts(model, round_, columns - left, rows)
    has_many_keys = len(model.state.alphabet) >= _MANY_KEYS and not round_.outcome
    if len(lines) > rows and (model.state.podium or model.state.daily or has_many_keys):
        return _facts(model, round_, columns, rows) + [cut(line, columns) for line in extra]
    picture = pictures.BY_SETTING.get(model.state.settings.picture, pictures.GALLOWS)
    style = "bad" if round_.outcome == "lost" else ""
    drawing: list[Line] = [[(style, row)] for row in picture.draw(round_.lives_left, round_.lives)]
    return beside(drawing, left, lines + _in_the_rest(extra, columns - left, rows - len(lines)))


def _in_the_rest(extra: Sequence[Line], columns: int, rows: int) -> list[Line]:
    lines = [cut(line, columns) for line in extra]
    whole = lines[:-1] + wrap_all(extra[-1:], columns)
    return whole if len(whole) <= rows else lines


def _facts(model: Model, round_: Round, columns: int, rows: int) -> list[Line]:
    is_roomy = rows >= ROOMY_FROM_ROWS
    gap: list[Line] = [[]] if is_roomy else []
    lines = [*gap, *word(round_, columns), *gap]
    if model.own_board or not model.has_boards:
        lines += [_lives(model, round_, columns), *gap]
    keys = [*_keys(round_, model.state.alphabet, columns, is_roomy), *gap]
    if round_.outcome:
        news = _outcome(model, round_, columns, rows - len(lines))
        has_room = len(lines + keys + news) <= min(rows, ROOMY_FROM_ROWS + 3) and not model.has_boards
        return lines + (keys if has_room and is_roomy and not model.state.podium else []) + news
    news = wrap_all(_clues(model, round_, is_roomy), columns)
    if model.is_done:
        return lines + wrap_all(_finish(model), columns) + news
    # Where the screen cuts something off, let it be the keys rather than the hint.
    return lines + (keys + news if len(lines + keys + news) <= rows else news + keys)


def word(round_: Round, columns: int) -> list[Line]:
    # At the end, the letters that nobody found are shown too.
    answer = round_.answer or list(round_.word or "")
    has_answer = len(answer) == len(round_.cells)
    shown = answer if has_answer else [cell or "_" for cell in round_.cells]
    widest = max(map(width, shown), default=1)
    gap = "  " if (widest + 2) * len(shown) - 2 <= columns else " "
    cells: Line = [
        ("bad" if has_answer and not cell else "strong", text) for cell, text in zip(round_.cells, shown, strict=True)
    ]
    is_rtl = round_.direction == "rtl"
    per_line = max(2, (columns + len(gap) - 2 * is_rtl) // (widest + len(gap)))
    lines = []
    while len(cells) > per_line:
        # At a space if there is one. A word that goes on in the next line gets an arrow.
        end = max((place for place in range(1, per_line + 1) if cells[place][1] == " "), default=0)
        lines.append(cells[:end] if end else [*cells[: per_line - 1], ("", "←" if is_rtl else "→")])
        cells = cells[end + 1 :] if end else cells[per_line - 1 :]
    lines.append(cells)
    if is_rtl:
        longest, gap = max(map(len, lines)), gap[1:] + _FIRM_BLANK
        lines = [[*[("", " ")] * (longest - len(line)), *reversed(line)] for line in lines]
        lines[0].append(("", "◀"))  # where the word begins
    return [
        [(style, gap * bool(place) + padded(text, widest)) for place, (style, text) in enumerate(line)]
        for line in lines
    ]


def _lives(model: Model, round_: Round, columns: int) -> Line:
    left, lost = clamp(round_.lives_left, columns), clamp(round_.lives - round_.lives_left, columns)
    line = [("", model.t("board.lives") + " "), ("bad", "♥" * left), ("", "♡" * lost)]
    guesses = ("", "   " + model.t("board.guesses", count=round_.guesses))
    return [*line, guesses] if line_width([*line, guesses]) <= columns else line


def _keys(round_: Round, alphabet: str, columns: int, is_roomy: bool) -> list[Line]:
    """A hit is bracketed, or where room is short a capital or a tick. A miss is crossed out."""
    alphabet = alphabet[:_MOST_KEYS]
    widest = max([1, *map(width, alphabet)])
    is_wide = columns >= 13 * (widest + 2) and (is_roomy or len(alphabet) < _MANY_KEYS)
    keys: Line = []
    for letter in alphabet:
        style, shown = (
            ("hit", letter) if letter in round_.hits else ("bad", "×") if letter in round_.misses else ("", letter)
        )
        if style == "hit" and not is_wide:
            shown = letter.upper() if letter.upper() != letter == letter.upper().lower() else "✓"
        shown = padded(shown, widest)
        keys.append((style, (f"[{shown}]" if style == "hit" else f" {shown} ") if is_wide else f"{shown} "))
    most = max(1, columns // (widest + 1 + is_wide))
    per_row = -(-len(keys) // max(2, -(-len(keys) // most))) or 1
    return [keys[start : start + per_row] for start in range(0, len(keys), per_row)]


def hint(model: Model, round_: Round) -> list[Line]:
    return [[("strong", model.t("board.hint", hint=round_.hint))]] if round_.hint else []


def _clues(model: Model, round_: Round, is_roomy: bool) -> list[Line]:
    lines: list[Line] = []
    if round_.misses and is_roomy:
        lines.append([("", model.t("board.missed") + " "), ("bad", " ".join(round_.misses))])
    lines += hint(model, round_)
    if model.state.settings.mode == "evil" and is_roomy:
        lines.append([("", wording.mode(model))])
    return lines


def _finish(model: Model) -> list[Line]:
    place = model.own_board.place if model.own_board else None
    if place is None:
        return [[("bad", model.t("status.no_lives"))]]
    return [[("cheer", f" ★ {model.t('status.found_place', place=place)} ★ ")]]


def _outcome(model: Model, round_: Round, columns: int, rows: int) -> list[Line]:
    """What matters most comes first, since a small screen cuts the rest off."""
    lines = wrap_all([wording.ending(round_, model)], columns)
    lines += podium(model, columns, rows - len(lines))
    said = hint(model, round_)
    if model.own_board and model.own_board.place is not None and not model.state.podium:
        said += _finish(model)
    texts = [*wording.daily_result(model), wording.next_daily(model), standings.gains(model, wording.SMALL_ROOM // 2)]
    lines += wrap_all([*said, *([("", text)] for text in texts if text)], columns)
    for aside in _asides(model):
        if len(longer := lines + wrap([("", aside)], columns)) <= rows:
            lines = longer
    return lines


def _asides(model: Model) -> Iterator[str]:
    """Better left out than cut short."""
    if model.round_counted and model.standing:
        yield pages.streak(model.standing, model.t)
    if best_move := wording.review_invitation(model):
        yield f"{best_move} {model.t('review.by_key')}"


def podium(model: Model, columns: int, rows: int) -> list[Line]:
    places = standings.podium(model)
    shown = with_own(places, next((each for each in places if each.is_mine), None), rows - (len(places) > rows))
    name_width = min(max((width(each.name) for each in shown), default=0), max(columns - 14, 4))
    lines: list[Line] = []
    for each in shown:
        stars = "★" * clamp(_STARS + 1 - each.place, _STARS) * each.medal
        style = "good" if each.place == 1 and each.medal else "strong" if each.is_mine else ""
        # No points earn no place, and others with none are not shown.
        place = f"{each.place}." if each.score else "  "
        lines.append(
            [(style, f"{stars:3} {place} "), *fit([(style, each.name)], name_width), (style, f"  {each.score}")]
        )
    return lines + ([[("", "    " + model.t("list.more", count=more))]] if (more := len(places) - len(shown)) else [])
