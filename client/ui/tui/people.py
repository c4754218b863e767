"""Who is here, and what was said."""

from collections.abc import Sequence

from client.play import standings, wording
from client.play.model import Model
from client.ui.styled import Line, indented, line_width, spread, to_height, width, window_on, wrap
from client.ui.tui import race
from shared.protocol import Player


def side(model: Model, feed: Sequence[Line], columns: int, rows: int) -> list[Line]:
    """The people, above the feed if that is not shown elsewhere."""
    if not feed:
        return [[("", "│ "), *line] for line in to_height(_people(model, columns - 3, rows), rows)]
    people = _people(model, columns - 3, max(3, rows * 3 // 5))
    rule: Line = [("", "├" + "─" * (columns - 1))]
    said = last_lines(feed, columns - 2, rows - len(people) - 1)
    edged = [[("", "│"), *line] for line in indented(to_height(people + said, rows - 1))]
    return [*edged[: len(people)], rule, *edged[len(people) :]]


def last_lines(feed: Sequence[Line], columns: int, rows: int) -> list[Line]:
    lines: list[Line] = []
    for line in reversed(feed):
        if len(lines) >= rows:
            break
        lines = wrap(line, columns) + lines
    return lines[-rows:] if rows > 0 else []


def _people(model: Model, columns: int, rows: int) -> list[Line]:
    if model.round and model.has_boards and model.state.phase == "guessing":
        return race.beside_own(model, model.round, columns, rows)
    # Once there has been a match, a bare figure could be its points or the room's.
    if model.match_rounds == 1 or not any(player.score for player in model.state.players):
        return _players(model, columns, rows)
    label = model.t("score.this_match") if model.state.phase != "lobby" else model.t("score.all_matches")
    return [spread([], [("", label)], columns), *_players(model, columns, rows - 1)]


def _players(model: Model, columns: int, rows: int) -> list[Line]:
    t, everyone = model.t, model.state.players
    listed = [each for each in everyone if each.role == "player" or model.state.phase == "lobby"]
    watching = sum(each.connected for each in everyone) - sum(each.connected for each in listed)
    watchers = t("room.watchers", count=watching) if watching else ""
    if model.has_boards:
        listed.sort(key=model.points, reverse=True)
    else:
        listed.sort(key=lambda each: each.team or 0)
    if len(listed) + bool(watching) <= rows:
        return [*(_player(each, model, columns) for each in listed), *([[("", f"  {watchers}")]] if watching else [])]
    # Too many to list: follow the turn, and keep the player's own line in sight.
    focus = (
        0
        if model.has_boards
        else next((place for place, each in enumerate(listed) if each == (model.mover or model.me)), 0)
    )
    shown = window_on(listed, focus, rows - 1)
    if model.me in listed and model.me not in shown:
        shown[-1] = model.me
    votes = [player.vote for player in everyone if player.vote is not None]
    rest = ", ".join(filter(None, (t("list.more", count=len(listed) - len(shown)), watchers)))
    last = t("vote.count", yes=votes.count(True), no=votes.count(False)) if votes else rest
    return [*(_player(each, model, columns) for each in shown), [("", f"  {last}")]]


def _player(player: Player, model: Model, columns: int) -> Line:
    t, is_mover, is_me = model.t, player == model.mover, player.id == model.player_id
    style, tag = wording.tag(player, model)
    if is_mover and player.connected and (seconds := model.seconds_left()) is not None:
        style, tag = "", t("clock.seconds", seconds=seconds)
    tag = tag or (t("tag.watching") if player.role == "watcher" else "")
    name: Line = [
        ("prompt", "▶ " if is_mover else "  "),
        *standings.emblem(player.team),
        ("strong" if is_me else "", player.name),
    ]
    facts: Line = [(style, f" {tag}" if tag else ""), ("", f" {model.points(player):3}")]
    if is_me and line_width(name + facts) + width(you := f" ({t('tag.you')})") <= columns:
        name.append(("strong", you))
    if not player.connected:
        return spread(name, [("", f" {tag if line_width(name) + width(tag) < columns else t('tag.offline')}")], columns)
    return spread(name, facts, columns)


def in_a_line(model: Model) -> Line:
    """For a narrow screen: the mover and the player first, since the end may be cut off."""
    if model.round and model.has_boards and model.state.phase == "guessing":
        return race.in_a_line(model, model.round)
    mover = model.mover
    line: Line = []
    for each in sorted(model.seated, key=lambda each: (each != mover, each.id != model.player_id)):
        fact = wording.tag(each, model)[1] if each.vote is not None or not each.connected else model.points(each)
        line += [("prompt", "▶" * (each == mover)), *standings.emblem(each.team), ("", f"{each.name} {fact}  ")]
    return line
