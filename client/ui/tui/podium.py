"""The end of a match: who won, and the first three on their steps."""

from client.play import standings
from client.play.model import Model
from client.play.standings import PodiumRow
from client.ui.styled import (
    Line,
    beside,
    blank,
    centred,
    centred_block,
    clamp,
    cut,
    fit,
    joined,
    line_width,
    prose,
    width,
    with_own,
)
from client.ui.tui import art, pixels
from client.ui.tui.frame import Frame
from client.ui.tui.panels import highlighted

_MEDALS = {1: "gold", 2: "muted", 3: "wood"}


def widest(scale: int) -> int:
    return 30 + 21 * scale


def verdict(said: str) -> Line:
    return [("gold strong", f"★ {said} ★")] if said else []


def champion(frame: Frame, name: str, said: str, columns: int, scale: int) -> list[Line]:
    """The winner of a whole sitting, cheering beside their name."""
    player = next((each for each in frame.model.state.players if each.name == name), None)
    figure = pixels.draw(frame.terminal, art.figure(scale or 1, True), standings.colour(player) if player else "gold")
    left = line_width(figure[0]) + 3 * scale
    large = pixels.headline(frame.terminal, name, "gold", columns - left - 2, 5 * scale)
    if not large:
        return prose([verdict(said)], columns)
    both = beside(figure, left, blank(len(figure) - len(large)) + large)
    return [*centred_block(both, columns), [], *prose([verdict(said)], columns)]


def draw(frame: Frame, columns: int, scale: int, title_rows: int = 0) -> list[Line]:
    """At scale 0, or where there is no room for steps, it is a list. `title_rows` are for block letters."""
    model, rows = frame.model, standings.podium(frame.model)
    scale = clamp((columns // 3 - 1) // 10, scale)
    names, said = ", ".join(standings.match_winners(model)), standings.match_result(model)
    title = centred(pixels.headline(frame.terminal, names, "gold", columns, title_rows), columns)
    title += prose([verdict(said)] if said else [], columns)
    step_width = min(widest(scale), columns) // 3 - 1
    steps = [sharers for place in _MEDALS if (sharers := [row for row in rows if row.medal and row.place == place])]
    if not (scale and steps and pixels.has_pixels(frame.terminal)):
        return [*title, *centred(as_a_list(model, columns, 4), columns)]
    drawn = [_step(frame, sharers, step_width, scale) for sharers in steps]
    drawn[:2] = drawn[1::-1]  # the winner stands in the middle
    levels = [joined(level, ("", " ")) for level in zip(*drawn, strict=True)]
    own = next((row for row in rows if row.is_mine and not row.medal and row.score), None)
    aside = [[("", model.t("podium.your_place", place=own.place, count=own.score))]] if own else []
    return [*title, [], *centred(levels + aside, columns)]


def _step(frame: Frame, sharers: list[PodiumRow], columns: int, scale: int) -> list[Line]:
    """It rises out of the floor, the winner's last."""
    first, t = sharers[0], frame.model.t
    figure = pixels.draw(frame.terminal, art.figure(scale, first.place == 1), first.colour)
    names = ", ".join(row.name for row in sorted(sharers, key=lambda row: not row.is_mine))
    texts = [f"{first.place}. {names}", t("score.points", count=first.score)]
    height = 1 + (4 - first.place) * scale
    texts = [*[""] * ((height - 2) // 2), *texts, *[""] * height][:height]
    face = centred((cut([("", text)], columns) for text in texts), columns)
    lines = [fit(line, columns) for line in centred(figure, columns)]
    lines += [highlighted(fit(line, columns), _MEDALS[first.place]) for line in face]
    risen = max(0.0, min(1.0, frame.progress * 2.5 - (3 - first.place) * 0.35))
    lines = lines[: round(len(lines) * risen)]
    return [fit(line, columns) for line in blank(1 + 7 * scale - len(lines))] + lines


def as_a_list(model: Model, columns: int, rows: int) -> list[Line]:
    places = standings.podium(model)
    shown = with_own(places, next((each for each in places if each.is_mine), None), rows - (len(places) > rows))
    name_width = min(max((width(each.name) for each in shown), default=0), max(columns - 14, 4))
    lines: list[Line] = []
    for each in shown:
        stars = "★" * clamp(4 - each.place, 3) * each.medal
        place = f"{each.place}." if each.score else "  "  # no points earn no place
        name = fit([(f"{each.colour} strong", each.name)], name_width)
        lines.append([("gold", f"{stars:3} "), ("", f"{place} "), *name, ("strong", f" {each.score:4}")])
    return lines + ([[("muted", model.t("list.more", count=more))]] if (more := len(places) - len(shown)) else [])
