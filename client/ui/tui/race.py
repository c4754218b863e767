"""Everyone's boards as progress bars: beside a player's own, or across a watcher's whole screen."""

from math import ceil

from client.play import standings
from client.play.model import Model
from client.ui.styled import (
    Line,
    bar,
    blank,
    centred_block,
    clamp,
    cut,
    double_spaced,
    fit,
    joined,
    spread,
    width,
    with_own,
)
from client.ui.tui.theme import filled
from shared.protocol import Board, Round

_NARROWEST_COLUMN, _WIDEST_COLUMN = 22, 100
_COLUMN_GAP = 3


def beside_own(model: Model, round_: Round, columns: int, rows: int) -> list[Line]:
    boards = standings.ranked(model.state.boards)
    if not model.is_race and 3 * len(boards) <= rows:
        gap = blank(4 * len(boards) <= rows + 1)
        return [line for each in boards for line in (*gap, *_team(model, round_, each, columns))][len(gap) :]
    shown = with_own(boards, model.own_board, rows - (len(boards) > rows))
    lines = _rows(model, round_, shown, columns)
    if more := len(boards) - len(shown):
        rest = _position(model) or model.t("list.more", count=more)
        return [*lines, [("muted", f"   {rest}")]]
    return double_spaced(lines) if len(lines) * 3 <= rows else lines


def rows_needed(model: Model, columns: int) -> int:
    """For `projector` to show every board."""
    return ceil(len(model.state.boards) / _most_across(columns))


def _most_across(columns: int) -> int:
    return max(1, (columns + _COLUMN_GAP) // (_NARROWEST_COLUMN + _COLUMN_GAP))


def projector(model: Model, round_: Round, columns: int, rows: int) -> list[Line]:
    """As many boards as fit, in as few columns as they need."""
    boards, rows = standings.ranked(model.state.boards), max(rows, 1)
    across = clamp(ceil(len(boards) / rows), _most_across(columns)) or 1
    each_width = min((columns + _COLUMN_GAP) // across - _COLUMN_GAP, _WIDEST_COLUMN)
    if not model.is_race and 3 * len(boards) <= rows:
        return centred_block(beside_own(model, round_, each_width, rows), columns)
    cells = _rows(model, round_, boards[: across * rows], each_width)
    if (more := len(boards) - len(cells)) > 0:
        cells[-1] = [("muted", "   " + model.t("list.more", count=more + 1))]
    down = ceil(len(cells) / across)
    lines = [joined(cells[row::down], ("", " " * _COLUMN_GAP)) for row in range(down)]
    return centred_block(double_spaced(lines) if 2 * down <= rows + 1 else lines, columns)


def in_a_line(model: Model, round_: Round) -> Line:
    """For a narrow screen: the player's place, and then the leaders."""
    parts: list[Line] = [[("strong", position)]] if (position := _position(model)) else []
    for each in standings.ranked(model.state.boards)[:20]:
        if each is not model.own_board:
            figure = "✓" if each.place is not None else "×" if each.outcome else f"{each.found}/{round_.letters}"
            who = standings.board_name(each, model) if model.is_race else standings.emblem(each.id)
            parts.append([(standings.board_colour(each, model), who), ("", f" {figure}")])
    return joined(parts, ("", "  "))


def _position(model: Model) -> str:
    own = model.own_board
    return model.t("race.position", place=own.rank, total=len(model.state.boards)) if own and own.rank else ""


def _rows(model: Model, round_: Round, boards: list[Board], columns: int) -> list[Line]:
    widest = max((width(standings.board_name(each, model)) for each in boards), default=0)
    cells = max(columns - widest - 8, columns // 5)
    return [spread(_name(model, each), _progress(model, round_, each, cells), columns) for each in boards]


def _team(model: Model, round_: Round, board: Board, columns: int) -> list[Line]:
    """Its name is never cut, and whoever has its turn comes first among its members."""
    mover, colour = model.mover and model.mover.id, standings.board_colour(board, model)
    members = [
        [(filled(colour), f"▶{model.name(each)}") if each == mover else ("muted", model.name(each))]
        for each in sorted(board.players, key=lambda each: each != mover)
    ]
    return [
        fit(_name(model, board), columns),
        [("", "  "), *_progress(model, round_, board, columns - 7)],
        cut([("", "   "), *joined(members, ("muted", ", "))], columns),
    ]


def _name(model: Model, board: Board) -> Line:
    colour, is_own = standings.board_colour(board, model), board.id == model.state.board
    mark = "▶" if is_own and model.is_race else standings.emblem(None if model.is_race else board.id)
    name = standings.board_name(board, model)
    you = f" ({model.t('tag.you')})" if is_own and not model.is_race else ""
    return [(colour, f" {mark} "), (f"{colour} strong" if is_own or not model.is_race else "", name), ("muted", you)]


def _progress(model: Model, round_: Round, board: Board, cells: int) -> Line:
    if board.place is not None:
        style, found, mark = "good", round_.letters, ("good strong", f"✓{board.place}")
    elif board.outcome:
        style, found, mark = "muted", board.found, ("bad", "×")
    else:
        style, found, mark = standings.board_colour(board, model), board.found, ("bad", f"♥{board.lives_left}")
    done = len(bar(found, round_.letters, max(cells, 0), rest=""))
    return [(style, " " + "▇" * done), ("muted", "▁" * (cells - done) + " "), *fit([mark], 3)]
