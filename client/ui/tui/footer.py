"""What the player can do now: in a sentence, with the clock, and as a row of keys."""

from client.play import commands, standings, wording
from client.play.model import Model
from client.ui.styled import Line, bar, cut, joined, line_width
from client.ui.tui.display import clickable
from client.ui.tui.panels import KeyHint, button
from client.ui.tui.prompt import Prompt
from client.ui.tui.theme import filled

_HURRY_AT_S = 5
_LONGEST_BAR = 30


def status(model: Model, says_yes: bool, clock_s: int, columns: int) -> Line:
    """`clock_s` is what the clock began with."""
    colour = standings.colour(player) if (player := model.in_focus) else "accent"
    seconds = model.seconds_left()
    if seconds is not None and seconds <= _HURRY_AT_S and model.state.phase != "reveal":
        colour = "bad"
    clock: Line = [] if seconds is None else [(f"{colour} strong", f" {model.t('clock.seconds', seconds=seconds):>3}")]
    room = columns - line_width(clock)
    choices = _sentences(model, says_yes)
    said = cut(next((each for each in choices if line_width(each) <= room), choices[-1]), room)
    # In a vote a blank on the left balances the clock, so that the buttons stay under the mouse when it starts.
    spare = (columns - line_width(said)) // 2 - line_width(clock) if model.can("vote") else room - line_width(said)
    if seconds is not None and (cells := min(spare - 2, _LONGEST_BAR, columns // 4)) >= 4:
        left = len(bar(seconds, max(clock_s, seconds), cells, rest=""))
        clock = [(colour, "  " + "■" * left), ("muted", "·" * (cells - left)), *clock]
    return [("", " " * line_width(clock) if model.can("vote") and spare >= 0 else ""), *said, *clock]


def _sentences(model: Model, says_yes: bool) -> list[Line]:
    """From the fullest to the shortest."""
    t, (style, text) = model.t, wording.status(model)[0]
    if not model.is_online:
        return [[]]  # the message above says why, and has the room for it
    if model.can("guess"):
        text = t("prompt.race_tersely") if model.is_race else t("prompt.guess")
        return [button(text, standings.colour(model.me)), button(t("status.your_turn"), standings.colour(model.me))]
    if model.can("vote") and not model.can("start"):
        buttons = joined((_vote(model, again, again == says_yes) for again in (True, False)), ("", "  "))
        return [[("strong", t("prompt.again") + "  "), *buttons]]
    if model.can("set_word"):
        short = t("status.you_choose") if model.is_typing_secret else text
        return [button(each, standings.colour(model.me)) for each in (text, short)]
    if style == "prompt":
        return [button(text, "accent")]
    said: Line = [(f"{standings.colour(model.mover)} strong" if model.mover else "", wording.waiting(model))]
    is_setter = model.is_setter and model.state.phase == "guessing"
    is_watching = model.me.role == "watcher" and not wording.why(model)
    aside = t("waiting.setter") if is_setter else t("waiting.watching") if is_watching else wording.turns_before(model)
    return [[*said, ("muted", f"  {aside}")], said] if aside else [said]


def _vote(model: Model, again: bool, is_chosen: bool) -> Line:
    word = model.t("typed.yes" if again else "typed.no")
    mark = "✓" if model.me.vote is again else "▶" if is_chosen else " "
    style = filled("good" if again else "bad") if is_chosen else ""
    return [(clickable(style, "yes" if again else "no"), f" {mark} {word}  ")]


def advice(model: Model, prompt: Prompt) -> str:
    """What the player should know before they send the line."""
    t, play = model.t, model.play
    if prompt.is_command:
        return ""
    if prompt.kind == "answer":
        return t("solve.puts_out") if play.has_turns else t("solve.costs_life")
    if prompt.kind == "typed":
        return t("keys.not_guesses") if model.can("guess") else ""
    if model.state.phase != "guessing" or play.is_shared:
        return ""
    if play.has_teams:
        return t("chat.to_team") if model.own_board else t("chat.to_watchers")
    return t("chat.to_finished") if model.is_done else ""


def keys(model: Model, prompt: Prompt | None, says_yes: bool, is_peeking: bool) -> list[KeyHint]:
    """The most useful first, since a narrow screen drops the last."""
    t = model.t
    enter, tab, escape = t("key.enter"), t("key.tab"), t("key.escape")
    peek = (tab, t("key.hide") if is_peeking else t("command.peek"))
    if prompt and prompt.is_command:
        return [(enter, t("key.confirm")), (tab, t("key.complete")), (escape, t("key.close"))]
    if model.can("set_word") and not (prompt and prompt.kind == "chat"):
        again = [] if model.is_typing_secret else [(escape, t("command.retype"))]
        return [(enter, t("key.confirm")), peek, *again, ("/", t("key.commands"))]
    if prompt:
        to_chat = [(tab, t("entry.chat"))] if prompt.kind == "typed" and model.has_chat else []
        return [(enter, t("key.send")), (escape, t("key.close")), *to_chat]
    if model.question:
        return [(t(key)[0], t(key)) for key in ("typed.yes", "typed.no")]
    hints = [(enter, what)] if (what := _what_enter_does(model, says_yes)) else []
    if model.can("vote"):
        hints.append(("←→", t("key.choose")))
    if model.state.phase == "lobby":
        hints += [("↓", t("command.settings"))] if model.can("configure") else []
        hints += [("←→", t("command.team"))] if model.can("team") and model.me.team else []
    hints += [("?", t("command.review"))] if model.review else []
    hints += [(tab, t("entry.chat"))] if model.has_chat else []
    hints += [(tab, t("help.send"))] if model.may_send_back else []
    hints += [(f"/{t(f'command.{name}')}", "") for name in _teachers_commands(model) if name in commands.listed(model)]
    return [*hints, ("/", t("key.commands")), (t("key.interrupt"), t("command.quit"))]


def _teachers_commands(model: Model) -> tuple[str, ...]:
    if not (model.state.settings.lesson and model.can("report")):
        return ()
    if model.can("stop"):
        return "skip", "pause", "stop"
    return ("report", "missed", "homework") if model.state.podium else ()


def _what_enter_does(model: Model, says_yes: bool) -> str:
    t = model.t
    if model.can("start") and model.state.challenge:
        return t("key.practise") if model.run_is_over else t("key.next")
    if model.can("start"):
        return t("key.resume") if model.state.paused else t("command.start")
    if model.can("solve"):
        return t("command.solve")
    if model.can("vote"):
        return t("typed.yes") if says_yes else t("typed.no")
    if model.enter_takes_a_seat and model.can("watch"):
        return t("key.seat")
    return t("command.quit") if model.enter_leaves else ""
