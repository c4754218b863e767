"""The game in sentences, for the full screen and for plain mode alike."""

from datetime import date, datetime, time, timedelta

from msgspec.structs import asdict, replace

from client.play import settings, standings
from client.play.model import Model, Question
from client.ui.styled import Line
from shared.protocol import Event, Merge, Player, Round, State

# In a larger room, a line for every vote, score and arrival would bury the game.
SMALL_ROOM = 8
_STYLES = {
    "solved": "good",
    "board_found": "good",
    "solve_failed": "bad",
    "solve_missed": "bad",
    "board_lost": "bad",
    "stopped": "bad",
    "round_started": "strong",
}
_COMINGS_AND_GOINGS = ("joined", "returned", "dropped", "left", "stood_up", "sat_down")


def news(before: State, model: Model) -> list[Line]:
    """What a new state brings, but for the end of the word."""
    lines = [narrate(event, model) for event in model.state.events if event.type != "round_ended"]
    return [line for line in lines if line] + changes(before, model)


def changes(before: State, model: Model) -> list[Line]:
    """The news that no event tells: new settings, and other boards that have found the word."""
    if model.state.challenge:  # its settings only follow the run
        return []
    lines: list[Line] = [[("", change)] for change in settings.changes(before, model)]
    if before.round and model.round and before.round.number == model.round.number:
        lines += standings.milestones(before.boards, model)
    return lines


def narrate(event: Event, model: Model) -> Line:
    """Empty for what needs no words, or is not known to this version."""
    t = model.t
    if _goes_without_saying(event, model) or not t.has(event.sentence_key):
        return []
    if event.type == "stopped" and not t.has(event.key or ""):
        return [("bad", t("event.stopped_because", reason=event.reason or "").strip())]
    params = {name: "" if value is None else value for name, value in asdict(event).items()}
    params["name"] = event.name or model.name(event.player)
    style = ("good" if event.count else "bad") if event.type == "guessed" else _STYLES.get(event.type, "")
    return [(style, t(event.sentence_key, **params))]


def _goes_without_saying(event: Event, model: Model) -> bool:
    is_crowd, is_mine = len(model.state.players) > SMALL_ROOM, event.player == model.player_id
    if event.type in ("board_found", "board_lost"):
        return model.state.challenge is not None
    if event.type in ("voted", "vote_closed"):
        return not model.has_company or (is_crowd and event.type == "voted")
    if event.type in ("joined", "returned") and (is_mine or model.is_solo):
        return True
    return event.type in _COMINGS_AND_GOINGS and is_crowd and model.has_boards and not is_mine


def ending(round_: Round, model: Model) -> Line:
    t = model.t
    was = ("strong", t("board.was", word=round_.word or "?"))
    verdicts = {"won": ("good", t("board.won")), "lost": ("bad", t("board.lost"))}
    if round_.setter == model.player_id:
        verdicts = {"won": ("", t("setter.found")), "lost": ("good", t("setter.not_found"))}
    # Where each has their own board, someone with none has neither won nor lost.
    has_a_side = model.play.is_shared or model.own_board or round_.setter == model.player_id
    verdict = verdicts.get(round_.outcome or "") if has_a_side else None
    return [verdict, ("", " "), was] if verdict else [was]


def status(model: Model) -> Line:
    """What the player can do now, or is waiting for."""
    t = model.t
    if not model.is_online:
        return [("bad", t("prompt.reconnecting", reason=model.outage))]
    if asked := _asked(model):
        return [("prompt", asked)]
    return [("", " ".join(filter(None, (waiting(model), _meanwhile(model)))))]


def _asked(model: Model) -> str:
    t = model.t
    if model.can("start") and model.state.challenge:
        return t("prompt.practise") if model.run_is_over else t("prompt.next_word")
    if model.can("start"):
        return t("prompt.resume") if model.state.paused else t("prompt.start")
    if model.can("set_word"):
        return t("prompt.word") if model.is_typing_secret else t("prompt.hint")
    if model.can("guess") and model.is_race:
        return t("prompt.race")
    if model.can("guess"):
        return t("prompt.guess_or_solve") if model.can("solve") else t("prompt.guess")
    if model.can("vote") and model.me.vote is None:
        return t("prompt.vote")
    return t("prompt.leave") if model.daily_is_over else t("prompt.run_over") if model.run_is_over else ""


def waiting(model: Model) -> str:
    t, state, mover = model.t, model.state, model.mover
    if state.paused:
        return t("status.held") if state.held else t("waiting.paused")
    if model.can("vote"):
        return t("waiting.voted_yes") if model.me.vote else t("waiting.voted_no")
    if state.phase == "guessing" and mover:
        return t("status.turn_of", name=mover.name) + "."
    if state.phase == "guessing" and model.has_boards:
        return t("waiting.boards")
    if state.phase == "reveal" and state.settings.lesson and state.match_round >= model.match_rounds:
        return t("waiting.last_word")
    if state.phase in ("reveal", "voting"):
        return t("waiting.phase.reveal" if state.phase == "reveal" else "waiting.phase.voting")
    key = {"lobby": "status.lobby", "choosing": "status.choosing", "guessing": "status.no_guesser"}.get(state.phase)
    return t(key or "status.unknown", name=mover.name if mover else model.name(state.host)) + "."


def _meanwhile(model: Model) -> str:
    t, me = model.t, model.me
    if me.role == "watcher":
        if not model.can("watch"):
            return "" if why(model) else t("waiting.watching")
        if why(model):
            return t("waiting.enter_seats")
        return t("waiting.watching_enter") if model.enter_takes_a_seat else t("waiting.watching_command")
    return t("waiting.setter") if model.is_setter and model.state.phase == "guessing" else ""


def why(model: Model) -> str:
    """Why the player watches, or may not guess or solve."""
    key = model.me.why or ("why.out" if model.me.out else "")
    return model.t.get(key)


def uses_for_text(model: Model) -> str:
    """For a line that was refused as a guess: the commands that would take it just now."""
    if not model.can("solve"):
        return model.t("slip.text_to_chat") if model.has_chat else ""
    return model.t("slip.text" if model.has_chat else "slip.text_alone")


def turns_before(model: Model) -> str:
    """With two players it goes without saying."""
    turn, me = model.state.turn, model.me
    line = [player.id for player in model.state.players if player.in_line and player.team == me.team]
    if not turn or len(line) < 3 or me.id not in line or turn.player not in line or turn.player == me.id:
        return ""
    return model.t("status.turns_before", count=(line.index(me.id) - line.index(turn.player)) % len(line))


def notes(model: Model) -> list[str]:
    """What stays on screen for as long as it holds."""
    # The notes on a run are for clients that cannot show its closing list.
    said = [why(model), *(model.t.word(note) for note in model.state.notes if not note.key.startswith("note.run_"))]
    if (offer := merge_offer(model)) and not model.question:
        said.append(f"{offer.text} /{model.t('command.merge')}")
    return [note for note in said if note]


def merge_offer(model: Model) -> Question | None:
    if not (model.can("merge") and model.state.merge_offers):
        return None
    offer = model.state.merge_offers[0]
    return Question(model.t("offer.merge", name=offer.name), Merge(offer.player, offer.into))


def round_title(model: Model) -> str:
    t, state = model.t, model.state
    if state.daily:
        return t("daily.of", date=state.daily.date)
    if state.challenge:
        return t("title.word_of", number=state.challenge.number, total=state.challenge.total)
    if state.phase == "lobby":
        return t("title.lobby")
    if model.match_rounds > 1:
        return t("title.word_of", number=state.match_round, total=max(state.match_round, model.match_rounds))
    return t("title.word", number=(state.round.number if state.round else 0) + (state.phase == "choosing"))


def topic(model: Model) -> str:
    """What a challenge is called, or the pack, where it tells a guesser something."""
    t, rules = model.t, model.state.settings
    if run := model.state.challenge:
        sender = t("run.from", name=run.sender) if run.sender and not run.mine else ""
        return t("run.practice") if run.practice or not run.sender else run.title or sender
    is_telling = rules.pack != "english" and not model.state.own_words and rules.mode != "setter"
    return settings.pack_title(model) if is_telling else ""


def mode(model: Model) -> str:
    return model.t.get(f"mode.{model.state.settings.mode}")


def spelled(round_: Round, model: Model) -> str:
    """For screen readers, which pass over underscores and spaces."""
    names = {None: model.t("board.blank"), " ": model.t("board.space")}
    return ", ".join(names.get(cell, cell or "") for cell in round_.cells)


def spaced(round_: Round) -> str:
    return " ".join(cell or "_" for cell in round_.cells)


def tag(player: Player, model: Model) -> tuple[str, str]:
    """The one thing most worth knowing about a player just now, with its style."""
    t, state = model.t, model.state
    if not player.connected:
        return "", t("tag.reconnecting")
    if player.vote is not None:
        return ("good", t("typed.yes")) if player.vote else ("bad", t("typed.no"))
    if player.out:
        return "bad", t("tag.out")
    if model.round and model.round.setter == player.id and state.phase == "guessing":
        return "", t("tag.setter")
    if state.phase == "lobby" and player.id == state.host:
        return "", t("tag.host")
    return "", t.get(f"tag.bot.{player.level}")


def level(name: str, model: Model) -> str:
    return model.t.get(f"level.{name}", name).lower()


def review_invitation(model: Model) -> str:
    review = model.review
    return model.t.word(review.summary[0]) if review and review.summary else ""


def daily_result(model: Model) -> list[str]:
    daily = model.state.daily
    if not (daily and daily.share):
        return []
    share = replace(daily.share, params=daily.share.params | {"pack": settings.pack_title(model)})
    return model.t.word(share).splitlines()


def next_daily(model: Model) -> str:
    if not (daily := model.state.daily):
        return ""
    try:
        midnight = datetime.combine(date.fromisoformat(daily.date) + timedelta(days=1), time())
        minutes = -int((model.local_time().timestamp() - midnight.timestamp()) // 60)
    except (ValueError, OverflowError, OSError):
        return ""
    if minutes <= 0:
        return model.t("daily.next_is_ready")
    return model.t("daily.next", hours=minutes // 60, minutes=minutes % 60)
