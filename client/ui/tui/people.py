"""Who is here, and what was said."""

from collections.abc import Sequence

from client.play import standings, wording
from client.play.model import Model
from client.ui.styled import Line, clamp, cut, double_spaced, fit, joined, line_width, spread, width, window_on, wrap
from client.ui.tui import race
from client.ui.tui.panels import highlighted
from client.ui.tui.theme import filled
from shared.protocol import Player


def last_lines(feed: Sequence[Line], columns: int, rows: int) -> list[Line]:
    lines: list[Line] = []
    for line in reversed(feed):
        if len(lines) >= rows:
            break
        lines = wrap(line, columns) + lines
    return lines[-rows:] if rows > 0 else []


def roster(model: Model, columns: int, rows: int) -> list[Line]:
    if model.round and model.has_boards and model.state.phase == "guessing":
        return race.beside_own(model, model.round, columns, rows)
    if len(model.state.players) == 1:
        points = model.t("score.points", count=model.points(model.me))
        return (
            [[("muted", f"  {points}")]] if model.me.score and not (model.state.challenge or model.state.daily) else []
        )
    if model.has_boards and not model.is_race and model.server_version >= (1, 2):
        return _teams(model, columns, rows)
    if not model.shows_match_points:
        return _players(model, columns, rows)
    return [spread([], [("muted", model.t("score.this_match") + " ")], columns), *_players(model, columns, rows - 1)]


def _teams(model: Model, columns: int, rows: int) -> list[Line]:
    """By their points in the match, each above its members if there is room."""
    boards, lines = sorted(model.state.boards, key=lambda each: -each.score), []
    has_room = len(boards) + len(model.seated) <= rows
    for board in boards:
        title = f" {standings.emblem(board.id)} {standings.team_name(board.id, model)}"
        name: Line = [(f"{standings.board_colour(board, model)} strong", title)]
        lines.append(spread(name, [("strong", f" {board.score:3} ")], columns))
        for member in (each for each in model.seated if has_room and each.team == board.id):
            style, tag = wording.tag(member, model)
            lines.append(spread([("muted", f"   {member.name}")], [(style or "muted", f" {tag} ")], columns))
    return lines[:rows]


def _players(model: Model, columns: int, rows: int) -> list[Line]:
    t, everyone, listed = model.t, model.state.players, model.seated
    watching = sum(each.connected and each.role != "player" for each in everyone)
    watchers = t("room.watchers", count=watching) if watching else ""
    if model.has_boards or model.state.podium:
        listed.sort(key=model.points, reverse=True)
    if len(listed) + bool(watching) <= rows:
        lines = [_player(each, model, columns) for each in listed]
        lines += [[("muted", f"   {watchers}")]] if watching else []
        return double_spaced(lines) if len(lines) * 3 <= rows else lines
    # Too many to list: follow the turn, and keep the player's own line in sight.
    shown = window_on(listed, listed.index(model.mover) if model.mover in listed else 0, rows - 1)
    if len(shown) > 1 and model.me in listed and model.me not in shown:
        shown[-1 if shown[-1] != model.mover else 0] = model.me
    votes = [player.vote for player in everyone if player.vote is not None]
    rest = ", ".join(filter(None, (t("list.more", count=len(listed) - len(shown)), watchers)))
    last = t("vote.count", yes=votes.count(True), no=votes.count(False)) if votes else rest
    return [*(_player(each, model, columns) for each in shown), cut([("muted", f"   {last}")], columns)]


def _player(player: Player, model: Model, columns: int) -> Line:
    """The mover's whole row is filled with their colour."""
    is_mover, colour = player == model.mover, standings.colour(player)
    style, tag = wording.tag(player, model)
    has_ended = model.round and model.round.outcome
    if has_ended and player.gained and player.vote is None and player.connected:
        style, tag = "good", f"{player.gained:+}"
    facts: Line = [(style or "muted", f" {tag}" if tag else ""), ("strong", f" {model.points(player):3} ")]
    name: Line = [
        (colour, " ▶ " if is_mover else f" {standings.emblem(player.team)} "),
        (f"{colour} strong", player.name),
    ]
    if player.id == model.player_id and line_width(name + facts) + width(you := f" ({model.t('tag.you')})") <= columns:
        name.append(("muted", you))
    if line_width(facts) > columns - clamp(line_width(name), columns // 2):
        facts = facts[1:] if player.connected else [("muted", f" {model.t('tag.offline')} ")]
    row = fit(spread(name, facts, columns), columns)
    return highlighted(row, colour) if is_mover else row


def in_a_line(model: Model) -> Line:
    """For a narrow screen: the mover and the player first, since the end may be cut off."""
    if model.round and model.has_boards and model.state.phase == "guessing":
        return race.in_a_line(model, model.round)
    if len(model.state.players) == 1:
        return []
    # A podium already shows the points.
    listed = [each for each in model.seated if each.vote is not None or not model.state.podium]
    mover, parts = model.mover, []
    for each in sorted(listed, key=lambda each: (each != mover, each.id != model.player_id))[:20]:
        style, tag = wording.tag(each, model)
        fact = (style, f" {tag}") if each.vote is not None or not each.connected else ("", f" {model.points(each)}")
        colour = standings.colour(each)
        parts.append([(filled(colour), f"▶{each.name}") if each == mover else (f"{colour} strong", each.name), fact])
    return joined(parts, ("", "  "))
