"""The lobby is an invitation: the code, how to join, who is here, and the rules in a line."""

from collections.abc import Sequence
from itertools import accumulate

from client.play import pages, settings, standings, wording
from client.play.model import Model
from client.ui.styled import Line, beside, blank, centred, flowed, in_the_middle, line_width, prose
from client.ui.tui import controls, pixels, podium
from client.ui.tui.frame import Frame
from shared.protocol import Player

_WIDEST_TEXT = 76
_STEPS_FROM_ROWS = 17
_NARROWEST_BESIDE_QR = 44


def draw(frame: Frame, feed: Sequence[Line], columns: int, rows: int) -> list[Line]:
    model = frame.model
    invitation = pages.invitation(model)
    modules = None if model.state.podium else invitation.qr
    # A line that is meant to be copied must not wrap for the QR code's sake.
    needed = max([_NARROWEST_BESIDE_QR, *(len(line) + 2 for line in invitation.lines + model.way_back[1:])])
    qr = pixels.qr_code(frame.terminal, modules, columns - needed - 2, rows)
    beside_it = line_width(qr[0]) + 2 if qr else 0
    wide = min(columns - beside_it, max(_WIDEST_TEXT, columns // 2))
    lines = beside(in_the_middle(_text(frame, feed, wide, rows), rows), wide, in_the_middle(qr, rows))
    return [[("", " " * ((columns - wide - beside_it) // 2)), *line] for line in lines]


def _text(frame: Frame, feed: Sequence[Line], columns: int, rows: int) -> list[Line]:
    """Each part takes what it needs of the rows, in the order of their importance, and the top takes the rest."""
    model, left = frame.model, rows - (rows >= _STEPS_FROM_ROWS)  # a row parts it from the top row

    def take(lines: list[Line], most: int = rows) -> list[Line]:
        nonlocal left
        taken = lines[: max(min(left, most), 0)]
        left -= len(taken)
        return taken

    def take_whole(sentences: list[Line]) -> list[Line]:
        """One that does not fit is left out, rather than cut short."""
        wrapped = (prose([sentence], columns) for sentence in sentences)
        return [line for lines in wrapped if len(lines) <= left for line in take(lines)]

    has_result = bool(model.state.podium or standings.sitting_result(model))
    result = take(_result(frame, columns, int(rows >= _STEPS_FROM_ROWS)), rows - 1) if has_result else []
    everyone = take(_everyone(model, columns, max(2, rows // (10 if model.state.podium else 4))))
    how = take_whole(_how_to_join(model))
    notes = take(prose(_notes(model), columns))
    said = take(prose(list(feed)[-1:], columns) or [[]], 3)
    facts: list[Line] = [[("muted", fact)] for fact in settings.summary(model) if not has_result]
    summary = take(centred(flowed(facts, ("muted", " · "), columns - 2), columns), 2)
    asides = take_whole([[("muted", line)] for line in model.ssh_notes])
    spaced = [part for part in (how, everyone, summary + notes, said + asides) if part]
    left += len(result)
    top = _top(frame, columns, left - min(len(spaced), left // 3)) or result
    gaps = [blank(place < left - len(top)) for place in range(len(spaced))]
    return top + [line for gap, part in zip(gaps, spaced, strict=True) for line in gap + part]


def _top(frame: Frame, columns: int, rows: int) -> list[Line]:
    """The result of what was played, or else the code in large letters. Empty if there is no room."""
    model = frame.model
    if model.state.podium or standings.sitting_result(model):
        return next((lines for scale in (2, 1) if len(lines := _result(frame, columns, scale)) <= rows), [])
    code = "HANGMAN" if model.is_solo else model.state.room
    return centred(pixels.headline(frame.terminal, code, "accent", columns - 6, min(rows, 4 + rows // 3)), columns)


def _result(frame: Frame, columns: int, scale: int) -> list[Line]:
    model = frame.model
    if not (result := standings.sitting_result(model)):
        return podium.draw(frame, columns, scale)
    name = str(result.params.get("name") or result.params.get("names", ""))
    return podium.champion(frame, name, model.t.word(result), columns, scale)


def _how_to_join(model: Model) -> list[Line]:
    lines = [] if model.is_solo else pages.invitation(model).lines
    return [[("strong" if not place else "", line)] for place, line in enumerate(lines)]


def _notes(model: Model) -> list[Line]:
    return [
        *([("gold", f"{offer.label} ↓")] for offer in controls.offers(model)),
        *([("gold", note)] for note in model.list_notes),
        *([("", line)] for line in model.way_back),
        *([[("", model.t("status.last_word", word=last.word))]] if (last := model.state.round) and last.word else []),
    ]


def _everyone(model: Model, columns: int, rows: int) -> list[Line]:
    """Each team has rows of its own, if there are enough. Otherwise the player leads, and the rest are counted."""
    players, gap = model.state.players, ("", "   ")
    lines: list[Line] = []
    for team in sorted({each.team for each in players}, key=lambda team: (team is None, team)):
        members = [each for each in players if each.team == team]
        title = [] if team is None else [[(standings.colour(members[0]), standings.team_name(team, model))]]
        lines += flowed([*title, *(_name(each, model) for each in members)], gap, columns - 2)
    names = [_name(each, model) for each in sorted(players, key=lambda each: each.id != model.player_id)]
    most = sum(used <= rows * columns for used in accumulate(line_width(name) + 3 for name in names))
    for shown in range(max(most, 1), 0, -1):
        if len(lines) <= rows:
            break
        more = [[("muted", model.t("list.more", count=len(names) - shown))]] if shown < len(names) else []
        lines = flowed([*names[:shown], *more], gap, columns - 2)
    return centred(lines[:rows], columns)


def _name(player: Player, model: Model) -> Line:
    t, colour = model.t, standings.colour(player)
    tags = [
        t("tag.you") if player.id == model.player_id else "",
        wording.tag(player, model)[1],
        t("tag.watching") if player.role == "watcher" else "",
    ]
    return [
        (f"{colour} strong", f"{standings.emblem(player.team)} {player.name}"),
        *(("muted", f" ({tag})") for tag in tags if tag),
        ("strong", f" {player.score}" if player.score else ""),
    ]
