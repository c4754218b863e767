"""Who is ahead: the boards of a race or a team game, a word's gains, and the podium."""

from collections.abc import Sequence
from typing import NamedTuple

from client.play.model import Model
from client.ui.styled import Line
from shared.protocol import Board, Player, Round
from shared.sentences import Sentence

# So that teams differ by more than colour.
_EMBLEMS = "▲●■★◆▼✿✚"
_MILESTONE_PLACES = 3
_COLOURS = 8
_NAMED_WINNERS = 6


class PodiumRow(NamedTuple):
    place: int
    name: str
    score: int
    medal: bool
    is_mine: bool
    colour: str


def team_name(team: int, model: Model) -> str:
    return model.t.get(f"team.{team}", str(team))


def emblem(team: int | None) -> str:
    return "●" if team is None else _EMBLEMS[(team - 1) % len(_EMBLEMS)]


def colour(player: Player) -> str:
    return _colour(player.id, player.team)


def board_colour(board: Board, model: Model) -> str:
    return _colour("".join(board.players[:1]), None if model.is_race else board.id)


def _colour(player_id: str, team: int | None) -> str:
    """By the seat's number, so that a player has the same colour on every screen, whoever comes and goes."""
    seat = int("".join(filter(str.isdecimal, player_id[:9])) or 1)
    return f"player-{(seat - 1) % _COLOURS + 1}" if team is None else f"team-{(team - 1) % _COLOURS + 1}"


def board_name(board: Board, model: Model) -> str:
    return ", ".join(map(model.name, board.players)) if model.is_race else team_name(board.id, model)


def ranked(boards: Sequence[Board]) -> list[Board]:
    """A server before version 1.2 ranks only those who found the word."""
    return sorted(boards, key=lambda board: (board.rank, board.place is None, board.place))


def progress(board: Board, round_: Round, model: Model) -> str:
    t, name = model.t, board_name(board, model)
    if board.place is not None:
        return t("race.finished", name=name, place=board.place)
    if board.outcome:
        return t("race.out", name=name)
    return t("race.progress", name=name, found=board.found, total=round_.letters, count=board.lives_left)


def milestones(before: Sequence[Board], model: Model) -> list[Line]:
    """The first few others to find the word. Thirty lines a word would drown a player's own."""
    known = {board.id for board in before if board.place is not None} | {model.state.board}
    return [
        [("good", model.t("race.finished", name=board_name(board, model), place=board.place))]
        for board in ranked(model.state.boards if model.has_boards else [])
        if board.place is not None and board.place <= _MILESTONE_PLACES and board.id not in known
    ]


def gains(model: Model, most: int) -> str:
    """Who gained what in the word on show: the best few, and the player."""
    if model.is_race or not model.has_boards:
        rows = [(each.gained, each.name, each.id == model.player_id) for each in model.state.players]
    else:
        gained = {each.id: each.gained for each in model.state.players}
        rows = [
            (
                max((gained.get(each, 0) for each in board.players), default=0),
                board_name(board, model),
                board is model.own_board,
            )
            for board in model.state.boards
        ]
    rows.sort(key=lambda row: -row[0])
    shown = [
        f"{name} {points:+}"
        for place, (points, name, is_mine) in enumerate(rows)
        if points and (place < most or is_mine)
    ]
    return model.t("score.gains", gains=", ".join(shown)) if shown and len(model.state.players) > 1 else ""


def podium(model: Model) -> list[PodiumRow]:
    """The rows that the server marks, and the player's own. A team has one row."""
    rows: dict[str | int, PodiumRow] = {}
    for each in model.state.podium:
        is_mine = each.player == model.player_id
        if each.medal or is_mine:
            who, name = (each.player, each.name) if each.team is None else (each.team, team_name(each.team, model))
            is_mine |= who in rows and rows[who].is_mine
            rows[who] = PodiumRow(each.place, name, each.score, each.medal, is_mine, _colour(each.player, each.team))
    return list(rows.values())


def match_winners(model: Model) -> list[str]:
    return [row.name for row in podium(model) if row.medal and row.place == 1]


def match_result(model: Model) -> str:
    if len(winners := match_winners(model)) == 1:
        return model.t("status.match_won", name=winners[0])
    return f"{model.t('status.match_shared')} {', '.join(winners[:_NAMED_WINNERS])}" if winners else ""


def sitting_result(model: Model) -> Sentence | None:
    """Who has won, once a vote has ended the play."""
    return next((note for note in model.state.notes if note.key.startswith("note.sitting_")), None)
