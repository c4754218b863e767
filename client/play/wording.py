"""The game in sentences, for the full screen and for plain mode alike."""

from client.address import parse_address
from client.play.model import Model
from client.ui.styled import Line, Page, width
from shared.protocol import Event, LeaderRow, Player, Round, SettingRow
from shared.text import plural

# In a larger room, a line for every vote and score would bury the question.
SMALL_ROOM = 8
_EVENTS = {
    "joined": "{name} joined.",
    "returned": "{name} is back.",
    "dropped": "{name} lost the connection.",
    "left": "{name} left.",
    "kicked": "{name} was removed.",
    "host_changed": "{name} is now the host.",
    "stood_up": "{name} is watching.",
    "sat_down": "{name} took a seat.",
    "timed_out": "{name} ran out of time.",
    "benched": "{name} missed two turns and now watches.",
    "paused": "Nobody is guessing, so the game is paused.",
    "resumed": "{name} resumed the game.",
    "abandoned": "Nobody could guess, so this word counts for nobody.",
}
_NO_LINK = "No address for others is known; see --public-url."
MODES = {
    "evil": "Evil mode: the word changes to dodge your guesses.",
    "setter": "Setter mode: a player picks the word.",
}


def narrate(event: Event, model: Model) -> Line:
    """Empty for what needs no words, or is not known to this version."""
    player = model.player(event.player)
    name = event.name or (player.name if player else "")
    points = f" (+{event.points})" if event.points else ""
    match event.type:
        case "guessed" if event.count:
            return [("good", f"{name} guessed {event.letter}: {event.count} found{points}")]
        case "guessed":
            return [("bad", f"{name} guessed {event.letter}: a miss")]
        case "solved":
            return [("good", f"{name} solved it!{points}")]
        case "solve_failed":
            return [("bad", f"{name} tried {event.word or 'to solve it'} and is out for this word.")]
        case "round_started":
            return [("strong", f"{name} has chosen a word." if name else "A new word.")]
        case "round_ended":
            return ending(event.outcome, event.word)
        case "voted" if model.has_company and len(model.state.players) <= SMALL_ROOM:
            return [("", f"{name} voted {yes_or_no(event.again)}.")]
        case "vote_closed" if model.has_company:
            return [("", "The vote is yes." if event.again else "The vote is no: back to the lobby.")]
        case "stopped":
            return [("bad", f"Back to the lobby. {event.reason}")]
        case "joined" | "returned" if event.player == model.player_id or model.is_solo:
            return []
    return [("", _EVENTS[event.type].format(name=name))] if event.type in _EVENTS else []


def ending(outcome: str | None, word: str | None) -> Line:
    return [("good", "Won! ") if outcome == "won" else ("bad", "Lost. "), ("strong", f"The word was {word}.")]


def yes_or_no(vote: bool | None) -> str:
    return "yes" if vote else "no"


def status(model: Model, is_brief: bool = False) -> Line:
    """What the player can do now, or is waiting for."""
    state, mover = model.state, model.mover
    if not model.is_online:
        return [("bad", f"{model.outage} Now reconnecting; /quit leaves.")]
    if state.paused:
        return [("prompt", "Paused. Press Enter to resume.")]
    if model.can("start"):
        return [("prompt", "Press Enter to start.")]
    if model.can("set_word"):
        asked = (
            "Your word to set. Type it; it stays hidden." if model.is_typing_secret else "Type a hint, or just Enter."
        )
        return [("prompt", asked)]
    if model.can("guess"):
        return [("prompt", "Your turn. Type a letter" + (", or /solve WORD" if model.can("solve") else "."))]
    if model.can("vote"):
        if model.me.vote is None:
            return [("prompt", "Play again? Type yes or no.")]
        return [("", f"You voted {yes_or_no(model.me.vote)}. Waiting for the others.")]
    host = model.player(state.host)
    waiting = {
        "lobby": f"Waiting for {host.name if host else 'the host'} to start.",
        "choosing": f"{mover.name if mover else 'Someone'} is choosing a word.",
        "guessing": f"{mover.name}'s turn." if mover else "Waiting for someone who can guess.",
        "reveal": "The next word is coming.",
        "voting": "The players are voting on another game.",
    }[state.phase]
    return [("", waiting + _meanwhile(model, is_brief))]


def _meanwhile(model: Model, is_brief: bool) -> str:
    if model.me.role == "watcher":
        how = "Enter" if model.enter_takes_a_seat else "/watch"
        return " You are watching" + (f"; {how} takes a seat." if model.can("watch") else ".")
    if model.me.out:
        return " You are out until the next word."
    if model.state.phase == "guessing" and model.board and model.board.setter == model.player_id:
        return " You score for every miss."
    return " Know it? /solve WORD" if model.can("solve") and not is_brief else ""


def round_title(model: Model) -> str:
    state = model.state
    if state.phase == "lobby":
        return "lobby"
    if state.settings.rounds > 1:
        return f"word {state.match_round} of {state.settings.rounds}"
    return f"word {(state.round.number if state.round else 0) + (state.phase == 'choosing')}"


def topic(model: Model) -> str:
    """The pack, where it tells a guesser something."""
    settings = model.state.settings
    is_telling = settings.pack != "english" and not model.state.own_words and settings.mode != "setter"
    return settings.pack.capitalize() if is_telling else ""


def spelled(board: Round) -> str:
    """For screen readers, which pass over underscores and spaces."""
    return ", ".join({None: "blank", " ": "space"}.get(cell, cell or "") for cell in board.cells)


def spaced(board: Round) -> str:
    return " ".join(cell or "_" for cell in board.cells)


def tag(player: Player, model: Model) -> str:
    """The one thing most worth knowing about a player just now."""
    if not player.connected:
        return "reconnecting…"
    if player.vote is not None:
        return yes_or_no(player.vote)
    if player.out:
        return "out"
    if model.board and model.board.setter == player.id and model.state.phase == "guessing":
        return "setter"
    return "host" if model.state.phase == "lobby" and player.id == model.state.host else player.level or ""


def streak(row: LeaderRow) -> str:
    return f"Streak {row.streak} (best {row.best_streak}), {plural(row.score, 'point')} in all."


def setting_value(option: SettingRow, model: Model) -> str:
    value = getattr(model.state.settings, option.name, option.default)
    if option.name == "pack" and model.state.own_words:
        return "own list" if value == option.default else f"own, {value}"
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value or ("any" if option.name == "length" else "off"))


def invitation(model: Model) -> Page:
    code, invite = model.state.room, model.invite
    if model.is_solo:
        return Page("Invite", ["This game is on this computer alone. To play with others, run: hangman host"])
    try:
        link = invite.link if invite else None
        address = parse_address(link or "")
    except ValueError:
        return Page("Invite", [f"On this computer: hangman join {model.address} {code}", _NO_LINK])
    return Page("Invite", [f"hangman join {address} {code}", f"or open {link}"], invite.qr if invite else None)


def leaderboard(rows: list[LeaderRow]) -> Page:
    if not rows:
        return Page("Leaderboard", ["No results yet. Finish a word to get on the board."])
    widest = max(4, *(width(row.name) for row in rows))
    lines = [f"    {'Name':{widest}}  Score  Played  Won  Streak  Best"]
    for place, row in enumerate(rows, 1):
        name = row.name + " " * (widest - width(row.name))
        lines.append(f"{place:3} {name} {row.score:6} {row.played:7} {row.wins:4} {row.streak:7} {row.best_streak:5}")
    return Page("Leaderboard", lines)


RULES = Page(
    "How to play",
    [
        "Find the hidden word before the lives run out.",
        "",
        "On your turn, type a letter and press Enter. A hit shows it everywhere in the word and scores; "
        "rare letters score more. A miss costs one of the lives that everyone shares.",
        "",
        "Know the word? Type /solve WORD at any time. The earlier, the more it scores, "
        "but a wrong answer puts you out until the next word.",
        "",
        "After the last word everyone votes on playing again. Each word won adds to your streak.",
        "",
        *MODES.values(),
    ],
)
