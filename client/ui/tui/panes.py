"""The panes of the game screen. Each is a function from the model to lines."""

from collections.abc import Sequence

from client.play import wording
from client.play.model import PODIUM_PLACES, Model
from client.ui import pictures
from client.ui.styled import (
    Line,
    beside,
    fit,
    indented,
    line_width,
    spread,
    to_height,
    width,
    window_on,
    wrap,
    wrap_all,
)
from shared.protocol import Player, Round
from shared.text import plural


def header(model: Model, columns: int) -> Line:
    state = model.state
    parts = [
        "HANGMAN" if columns >= 60 or model.is_solo else "",
        "" if model.is_solo else f"room {state.room}",
        wording.round_title(model),
        wording.topic(model),
        "" if state.settings.mode == "classic" else f"{state.settings.mode.upper()} MODE",
    ]
    left = " " + "  ".join(filter(None, parts))
    right = next((text for text in ("/help for commands ", "/help ") if width(left + text) < columns), "")
    return [("bar", text) for _, text in spread([("", left)], [("", right)], columns)]


def board(model: Model, columns: int, rows: int, extra: Sequence[Line] = ()) -> list[Line]:
    """The picture, with the word beside it. `extra` lines fill what room is left there."""
    if not (round_ := model.board):
        return wrap_all([[], [("", wording.MODES["setter"])], [], *extra], columns)
    is_roomy = rows >= 11
    left = pictures.WIDTH + (2 if columns >= 50 else 1)
    right = columns - left
    gap: list[Line] = [[]] if is_roomy else []
    lines = [*gap, *_word(round_, right), *gap, _lives(round_, right), *gap]
    news = wrap_all(_outcome(model, round_) if round_.outcome else _clues(model, round_, is_roomy), right)
    keys = [*_alphabet(round_, model.state.alphabet, right), *gap]
    if round_.outcome and (model.state.podium or not is_roomy):
        keys = []
    # Where the screen cuts something off, let it be the alphabet rather than the hint.
    lines += keys + news if len(lines + keys + news) <= rows else news + keys
    picture = pictures.BY_SETTING.get(model.state.settings.picture, pictures.GALLOWS).draw(
        round_.lives_left, round_.lives
    )
    drawing: list[Line] = [[("bad" if round_.outcome == "lost" else "", row)] for row in picture]
    return beside(drawing, left, lines + [fit(line, right) for line in extra])


def _word(round_: Round, columns: int) -> list[Line]:
    # At the end, the letters that nobody found are shown too.
    shown = (
        round_.word if round_.word and len(round_.word) == len(round_.cells) else [cell or "_" for cell in round_.cells]
    )
    gap = next((gap for gap in ("  ", " ") if width(gap.join(shown)) <= columns), " ")
    cells: Line = [
        ("bad" if round_.word and not cell else "strong", char) for cell, char in zip(round_.cells, shown, strict=True)
    ]
    per_line = max(2, (columns + len(gap)) // (max(map(width, shown), default=1) + len(gap)))
    lines = []
    while len(cells) > per_line:
        # At a space if there is one. A word that goes on in the next line gets an arrow.
        end = max((place for place in range(1, per_line + 1) if cells[place][1] == " "), default=0)
        lines.append(cells[:end] if end else [*cells[: per_line - 1], ("", "→")])
        cells = cells[end + 1 :] if end else cells[per_line - 1 :]
    return [[(style, gap * bool(place) + char) for place, (style, char) in enumerate(line)] for line in (*lines, cells)]


def _lives(round_: Round, columns: int) -> Line:
    left, lost = min(round_.lives_left, columns), min(round_.lives - round_.lives_left, columns)
    line = [("", "lives "), ("bad", "♥" * left), ("", "♡" * lost)]
    guesses = ("", f"   {plural(round_.guesses, 'guess', 'guesses')}")
    return [*line, guesses] if line_width([*line, guesses]) <= columns else line


def _alphabet(round_: Round, alphabet: str, columns: int) -> list[Line]:
    """A hit is bracketed, or a capital where room is short. A miss is crossed out."""
    is_wide = columns >= 39
    keys: Line = []
    for letter in alphabet[:120]:
        if letter in round_.hits:
            keys.append(("hit", f"[{letter}]" if is_wide else f"{letter.upper()} "))
        else:
            style, char = ("bad", "×") if letter in round_.misses else ("", letter)
            keys.append((style, f" {char} " if is_wide else f"{char} "))
    most = max(1, columns // max((width(text) for _, text in keys), default=1))
    per_row = -(-len(keys) // max(2, -(-len(keys) // most))) or 1
    return [keys[start : start + per_row] for start in range(0, len(keys), per_row)]


def _clues(model: Model, round_: Round, is_roomy: bool) -> list[Line]:
    lines: list[Line] = []
    if round_.misses and is_roomy:
        lines.append([("", "missed "), ("bad", " ".join(round_.misses))])
    if round_.hint:
        lines.append([("strong", "Hint: "), ("", round_.hint)])
    if model.state.settings.mode == "evil" and is_roomy:
        lines.append([("", wording.MODES["evil"])])
    return lines


def _outcome(model: Model, round_: Round) -> list[Line]:
    lines = [wording.ending(round_.outcome, round_.word)]
    for place in model.podium:
        stars = "★" * max(0, PODIUM_PLACES + 1 - place.place)
        lines.append([("good" if place.place == 1 else "", f"{stars:3} {place.place}. {place.name}  {place.score}")])
    if model.round_counted and model.standing:
        lines.append([("", wording.streak(model.standing))])
    return lines


def side(model: Model, feed: Sequence[Line], columns: int, rows: int) -> list[Line]:
    """Who is here, above what was said, if that is not shown elsewhere."""
    if not feed:
        return [[("", "│ "), *line] for line in to_height(players(model, columns - 3, rows), rows)]
    people = players(model, columns - 3, max(3, rows * 3 // 5))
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


def players(model: Model, columns: int, rows: int) -> list[Line]:
    everyone = model.state.players
    listed = [each for each in everyone if each.role == "player" or model.state.phase == "lobby"]
    watching = sum(each.connected for each in everyone if each not in listed)
    if len(listed) + bool(watching) <= rows:
        lines = [_player(each, model, columns) for each in listed]
        return [*lines, [("", f"  {watching} watching")]] if watching else lines
    # Too many to list: follow the turn, and keep the player's own line in sight.
    focus = next((place for place, each in enumerate(listed) if each == (model.mover or model.me)), 0)
    shown = window_on(listed, focus, rows - 1)
    if model.me in listed and model.me not in shown:
        shown[-1] = model.me
    rest = f"  {len(listed) - len(shown)} more" + (f", {watching} watching" if watching else "")
    votes = _tally(model)
    return [*(_player(each, model, columns) for each in shown), [("", f"  {votes}" if votes else rest)]]


def _player(player: Player, model: Model, columns: int) -> Line:
    is_mover, is_me = player == model.mover, player.id == model.player_id
    seconds = model.seconds_left() if is_mover and player.connected else None
    tag = (
        f"{seconds}s" if seconds is not None else wording.tag(player, model) or "watching" * (player.role == "watcher")
    )
    style = {"yes": "good", "no": "bad", "out": "bad"}.get(tag, "")
    name: Line = [("prompt", "▶ " if is_mover else "  "), ("strong" if is_me else "", player.name + " (you)" * is_me)]
    if not player.connected:
        return spread(name, [("", f" {tag}" if line_width(name) + len(tag) < columns else " away")], columns)
    return spread(name, [(style, f" {tag}" if tag else ""), ("", f" {model.points(player):3}")], columns)


def players_in_a_line(model: Model) -> Line:
    """For a narrow screen: the mover and the player first, since the end may be cut off."""
    seated = [each for each in model.state.players if each.role == "player"]
    seated.sort(key=lambda each: (each != model.mover, each.id != model.player_id))
    line: Line = []
    for each in seated:
        fact = wording.tag(each, model) if each.vote is not None or not each.connected else model.points(each)
        line += [("prompt", "▶" * (each == model.mover)), ("", f"{each.name} {fact}  ")]
    return line


def _tally(model: Model) -> str:
    votes = [player.vote for player in model.state.players if player.vote is not None]
    return f"{votes.count(True)} yes, {votes.count(False)} no" if votes else ""
