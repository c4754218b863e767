"""Everyone's boards as progress bars: beside a player's own, or across a watcher's whole screen."""

from client.play import standings
from client.play.model import Model
from client.ui.styled import Line, bar, clamp, fit, indented, line_width, spread, with_own, wrap, wrap_all
from client.ui.tui import board as own
from shared.protocol import Board, Round

_NARROWEST_COLUMN = 24
_MOST_BAR_CELLS = 40


def beside_own(model: Model, round_: Round, columns: int, rows: int) -> list[Line]:
    boards = standings.ranked(model.state.boards)
    if not model.is_race:
        lines = [line for each in boards for line in _team(model, round_, each, columns)]
        if len(lines) <= rows:
            return lines
    shown = with_own(boards, model.own_board, rows - (len(boards) > rows))
    lines = [_row(model, round_, each, columns) for each in shown]
    return lines + ([[("", "  " + model.t("list.more", count=more))]] if (more := len(boards) - len(shown)) else [])


def projector(model: Model, round_: Round, columns: int, rows: int) -> list[Line]:
    """The word's shape, its hint, and as many boards as fit in columns. A watcher's state holds no letter."""
    boards = standings.ranked(model.state.boards)
    gap: list[Line] = [[]] if rows > 14 else []
    top = [*gap, *own.word(round_, columns), *wrap_all(own.hint(model, round_), columns), *gap]
    top = [[("", " " * ((columns - line_width(line)) // 2)), *line] for line in top]
    rows = max(rows - len(top), 1)
    across = clamp(-(-len(boards) // rows), columns // _NARROWEST_COLUMN) or 1
    if across == 1:
        return top + beside_own(model, round_, columns, rows)
    each_width = (columns + 2) // across - 2
    cells = [_row(model, round_, each, each_width) for each in boards]
    if len(cells) > across * rows:
        cells[across * rows - 1 :] = [[("", model.t("list.more", count=len(cells) - across * rows + 1))]]
    down = -(-len(cells) // across)
    lines = [[part for cell in cells[row::down] for part in (*cell, ("", "  "))] for row in range(down)]
    return top + [line[:-1] if line[-1] == ("", "  ") else line for line in lines]


def in_a_line(model: Model, round_: Round) -> Line:
    """For a narrow screen: the player's place, and then the leaders."""
    boards = standings.ranked(model.state.boards)
    line: Line = []
    if model.own_board:
        place = standings.position(model.own_board, boards)
        line.append(("strong", model.t("race.position", place=place, total=len(boards)) + "  "))
    for each in boards:
        if each is not model.own_board:
            figure = "✓" if each.place is not None else "×" if each.outcome else f"{each.found}/{round_.letters}"
            who = [("", standings.board_name(each, model) + " ")] if model.is_race else standings.emblem(each.id)
            line += [*who, ("", f"{figure}  ")]
    return line


def _row(model: Model, round_: Round, board: Board, columns: int) -> Line:
    cells = clamp(columns - 26 if columns > 44 else (columns - 4) // 3, _MOST_BAR_CELLS)
    return spread(_name(model, board), _progress(model, round_, board, cells), columns)


def _team(model: Model, round_: Round, board: Board, columns: int) -> list[Line]:
    """The bar goes below the name, which is then never cut."""
    members = wrap([("", ", ".join(map(model.name, board.players)))], columns - 4) if board.players else []
    progress = _progress(model, round_, board, clamp(columns - 8, _MOST_BAR_CELLS))
    return [fit(_name(model, board), columns), [("", "   "), *progress], *indented(members, 4)]


def _name(model: Model, board: Board) -> Line:
    is_own = board.id == model.state.board
    return [
        ("prompt", "▶ " if is_own else "" if model.state.board is None else "  "),
        *([] if model.is_race else standings.emblem(board.id)),
        ("strong" if is_own else "", standings.board_name(board, model)),
    ]


def _progress(model: Model, round_: Round, board: Board, cells: int) -> Line:
    if board.place is not None:
        style, found, mark = "good", round_.letters, ("good", f"✓{board.place}")
    elif board.outcome:
        style, found, mark = "bad", board.found, ("bad", "×")
    else:
        style, found, mark = "" if model.is_race else f"team-{board.id}", board.found, ("bad", f"♥{board.lives_left}")
    return [(style, f" {bar(found, round_.letters, cells)} "), *fit([mark], 3)]
