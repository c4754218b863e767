"""The screen of a word, from its deal to its end. Of a few layouts it takes the largest that fits."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from client.play import pages, standings, wording
from client.play.model import Model
from client.ui.styled import Line, beside, blank, centred, clamp, cut, fit, in_the_middle, joined, line_width, prose
from client.ui.tui import keyboard, people, podium, race, scenes, tiles
from client.ui.tui.frame import Frame
from client.ui.tui.keyboard import CAPS, TIGHT, WIDE, KeySize
from client.ui.tui.tiles import BOX, FLAT, HUGE, LARGE, NARROW, ROOMY, SLIM, Size
from shared.protocol import Round

_NARROWEST_SIDE, _WIDEST_SIDE = 22, 38
_BLOCKS_FROM_COLUMNS = 100
# The same rows are kept for the keys and for the result, so that the word stays in its place when it ends.
_LEAST_BELOW = 5
_PODIUM_AND_WORD_ROWS = 42  # at their largest


class Layout(NamedTuple):
    scale: int  # of the picture
    sizes: tuple[Size, ...]
    keys: KeySize
    gap: int = 0


class Talk(NamedTuple):
    last_move: Line
    feed: Sequence[Line]
    is_move_newer: bool = False  # than the feed's last line


_GRAND = (
    Layout(2, (HUGE,), CAPS, 1),
    Layout(2, (LARGE, SLIM, ROOMY), CAPS, 1),
    Layout(2, (LARGE, SLIM, ROOMY), WIDE, 1),
    Layout(1, (LARGE, SLIM, ROOMY), CAPS, 1),
    Layout(1, (LARGE, SLIM, ROOMY), WIDE, 1),
)
_USUAL = tuple(Layout(1, (size,), WIDE, gap) for size in (BOX, NARROW, FLAT) for gap in (1, 0))


def draw(frame: Frame, talk: Talk, columns: int, rows: int) -> list[Line]:
    model = frame.model
    if not (round_ := model.round):
        return _choosing(frame, talk, columns, rows)
    if model.has_boards and not model.own_board and model.state.phase == "guessing":
        return _projector(frame, round_, talk, columns, rows)
    word = tiles.of_word(frame, round_, _movers_colour(model))
    for layout in (*(_GRAND if columns >= _BLOCKS_FROM_COLUMNS else ()), *_USUAL):
        for size in tiles.fitting(frame.terminal, word, layout.sizes, columns - 2, model.state.alphabet):
            if scenes.ROWS * layout.scale + size.rows + _LEAST_BELOW <= rows and (
                lines := _stacked(frame, round_, talk, layout, _word(frame, round_, size, columns), columns, rows)
            ):
                return lines
    return _compact(frame, round_, talk, columns, rows)


def _movers_colour(model: Model) -> str:
    return standings.colour(player) if (player := model.in_focus) else "muted"


def _word(frame: Frame, round_: Round, size: Size, columns: int) -> list[Line]:
    word = tiles.of_word(frame, round_, _movers_colour(frame.model))
    return centred(tiles.draw(frame.terminal, word, size, columns - 2, round_.direction == "rtl"), columns)


def _stacked(
    frame: Frame, round_: Round, talk: Talk, layout: Layout, word: list[Line], columns: int, rows: int
) -> list[Line]:
    """The picture between the chat and the players, the word below, and the keys below that. Empty if too tall."""
    model, gap = frame.model, blank(layout.gap)
    if model.state.podium:
        wide = min(columns, max(podium.widest(layout.scale), 60))
        middle = podium.draw(frame, wide, layout.scale, title_rows=max(rows - _PODIUM_AND_WORD_ROWS, 0))
    else:
        picture = scenes.picture(frame, _figures_colour(model), layout.scale)
        wide = line_width(picture[0]) + 4
        middle = centred([*picture, *blank(layout.scale > 1), _hearts(frame, round_, wide)], wide)
    stage, players = _stage(model, talk.feed, middle, wide, columns)
    keys = centred(keyboard.draw(frame, round_, columns - 2, layout.keys), columns)
    if round_.outcome or model.is_done:
        below = [[], *prose(_result(model, round_, columns), columns)]
    else:
        below = [*(prose(_clue(model, round_), columns) or [[]]), *keys, [], *prose([talk.last_move], columns)[:1]]
    kept = max(len(below), len(keys) + 3, _LEAST_BELOW) if not model.state.podium else len(below)
    above = [*stage, *gap, *word]
    if (spare := rows - len(above) - kept - len(players) - layout.gap) < 0:
        return []
    below += _asides(model, columns, kept - len(below) + (spare if model.state.podium else 0))
    said = centred(people.last_lines(talk.feed, columns - 2, min(spare, 3)), columns) if players else []
    return in_the_middle([*above, *below, *blank(kept - len(below)), *players, *said], rows)


def _stage(
    model: Model, feed: Sequence[Line], middle: list[Line], wide: int, columns: int
) -> tuple[list[Line], list[Line]]:
    """The middle, with what was said on its left and the players on its right.

    If there is no room for that, the second result is a row of players to put below.
    """
    side = min((columns - wide) // 2 - 1, _WIDEST_SIDE)
    if side < _NARROWEST_SIDE:
        below = [cut(people.in_a_line(model), columns - 2)]
        return centred((fit(line, wide) for line in middle), columns), centred(below, columns)
    gap = min((columns - wide) // 2 - 1 - side, wide // 4)
    said = in_the_middle(people.last_lines(feed, side, len(middle) - 1), len(middle))
    everyone = in_the_middle(people.roster(model, side, len(middle)), len(middle))
    left = (columns - wide) // 2
    lines = beside([[("", " " * (left - side - gap)), *line] for line in said], left, middle)
    return beside(lines, left + wide + gap, everyone), []


def _compact(frame: Frame, round_: Round, talk: Talk, columns: int, rows: int) -> list[Line]:
    """For a low screen, all beside the picture. The tiles shrink first, and then the picture goes."""
    model, lines = frame.model, list[Line]()
    picture = scenes.picture(frame, _figures_colour(model), int(columns >= 60))
    word = tiles.of_word(frame, round_, "muted")
    for left in (*([line_width(picture[0]) + 2] if rows >= scenes.ROWS and not model.state.podium else []), 0):
        for size in tiles.fitting(frame.terminal, word, (BOX, NARROW, FLAT), (wide := columns - left) - 2):
            lines = _facts(frame, round_, size, wide, rows)
            if len(lines) <= rows:
                lines += _asides(model, wide, rows - len(lines))
                news = [*list(talk.feed)[-1:], *([talk.last_move] if not round_.outcome else [])]
                news = news[::-1] if talk.is_move_newer else news
                lines += centred((cut(line, wide - 2) for line in news if line), wide)[: rows - len(lines)]
                art = [[("", " "), *line] for line in picture] if left else []
                return beside(in_the_middle(art, rows), left, in_the_middle(lines, rows))
    return lines


def _facts(frame: Frame, round_: Round, size: Size, columns: int, rows: int) -> list[Line]:
    """What matters most comes first, since the smallest screen cuts the rest off."""
    model, word = frame.model, _word(frame, round_, size, columns)
    everyone = people.in_a_line(model)
    if model.state.podium:
        places = centred(podium.as_a_list(model, columns, max(rows - 3, 1)), columns)
        return [
            *prose([podium.verdict(standings.match_result(model))], columns),
            *places,
            *word,
            *prose(_result(model, round_, columns)[:1], columns),
        ]
    if round_.outcome or model.is_done:
        standing = [cut(everyone, columns - 2)] if everyone else []
        return word + prose(_result(model, round_, columns), columns) + centred(standing, columns)
    standing = [cut(joined([_hearts(frame, round_, columns // 2), everyone], ("", "  ")), columns - 1)]
    keys = keyboard.draw(frame, round_, columns, TIGHT if rows < 12 else WIDE)
    return word + centred(standing, columns) + prose(_clue(model, round_), columns) + centred(keys, columns)


def _projector(frame: Frame, round_: Round, talk: Talk, columns: int, rows: int) -> list[Line]:
    """The word's shape, its hint, and everyone's progress. A watcher's state holds no letter."""
    model, top = frame.model, list[Line]()
    sizes = (*((HUGE, LARGE, SLIM) if columns >= _BLOCKS_FROM_COLUMNS else ()), BOX, NARROW, FLAT)
    gap, said = blank(rows > 14), centred(people.last_lines(talk.feed, columns - 2, rows > 14), columns)
    word = tiles.of_word(frame, round_, "accent")
    for size in tiles.fitting(frame.terminal, word, sizes, columns - 2):
        top = centred(tiles.draw(frame.terminal, word, size, columns - 2, round_.direction == "rtl"), columns)
        top += [*gap, *prose(_clue(model, round_), columns), *gap]
        if len(top) + race.rows_needed(model, columns - 2) + len(gap + said) <= rows:
            break
    boards = race.projector(model, round_, columns - 2, rows - len(top) - 2 * len(gap) - len(said))
    return in_the_middle([*top, *([("", " "), *line] for line in boards), *gap, *(said or gap)], rows)


def _choosing(frame: Frame, talk: Talk, columns: int, rows: int) -> list[Line]:
    """The stage is set while someone thinks of a word."""
    model, scale = frame.model, 2 if rows >= 28 else 1
    waiting = [tiles.Tile("?", "outlined", _movers_colour(model))] * 5
    size = next(tiles.fitting(frame.terminal, waiting, (ROOMY, BOX, FLAT) if scale == 2 else (BOX, FLAT), columns - 2))
    word = centred(tiles.draw(frame.terminal, waiting, size, columns - 2), columns)
    said = people.last_lines(talk.feed, columns - 2, 2)
    if rows < 16:
        return in_the_middle(word + centred([cut(people.in_a_line(model), columns - 2), *said], columns), rows)
    picture = scenes.picture(frame, _figures_colour(model), scale)
    wide = line_width(picture[0]) + 4
    stage, players = _stage(model, talk.feed, centred([*picture, []], wide), wide, columns)
    return in_the_middle([*stage, *word, [], *players, *(centred(said, columns) if players else [])], rows)


def _figures_colour(model: Model) -> str:
    return standings.colour(model.me) if model.has_boards else "accent"


def _hearts(frame: Frame, round_: Round, columns: int) -> Line:
    """The one that has just been lost lingers."""
    if round_.outcome:
        return []
    left, lost = clamp(round_.lives_left, columns), clamp(round_.lives - round_.lives_left, columns)
    is_breaking = bool(lost and frame.before and frame.before.lives_left != left and frame.progress < 0.5)
    styles = ["bad"] * left + ["bad strong"] * is_breaking + ["muted"] * (lost - is_breaking)
    hearts = [[(style, "♥" if place < left else "♡")] for place, style in enumerate(styles)]
    return joined(hearts, ("", " " * (2 * len(hearts) <= columns + 1 and columns > 20)))


def _clue(model: Model, round_: Round) -> list[Line]:
    return [[("gold strong", model.t("board.hint", hint=round_.hint))]] if round_.hint else []


def _result(model: Model, round_: Round, columns: int) -> list[Line]:
    own, t = model.own_board, model.t
    place = own.place if own and model.has_boards else None
    found: list[Line] = [[("good strong", t("status.found_place", place=place))]] if place else []
    if not round_.outcome:
        return found or [[("bad strong", t("status.no_lives"))]]
    if model.state.podium:
        return [wording.ending(round_, model)[-1:]]
    if model.has_boards and not own:
        boards = model.state.boards
        found = [[("", t("status.found_by", part=sum(bool(each.place) for each in boards), whole=len(boards)))]]
    daily = [[("", text)] for text in wording.daily_result(model)]
    ending = wording.ending(round_, model)
    parts = [ending] if line_width(ending) <= columns - 2 else [[part] for part in ending if part[1].strip()]
    return [*parts, *found, *daily, *([[("muted", wording.next_daily(model))]] if daily else [])]


def _asides(model: Model, columns: int, rows: int) -> list[Line]:
    """Each is better left out than cut short."""
    lines: list[Line] = []
    for text in filter(None, _remarks(model)):
        if len(longer := lines + prose([[("muted", text)]], columns)) <= rows:
            lines = longer
    return lines


def _remarks(model: Model) -> Iterator[str]:
    if (round_ := model.round) and round_.outcome:
        yield model.t("board.hint", hint=round_.hint) if round_.hint else ""
        yield pages.streak(model.standing, model.t) if model.round_counted and model.standing else ""
        yield model.t.get(round_.uncounted or "") if model.is_alone else ""
        yield wording.review_invitation(model)
