"""Reads a room in any format that a release has written.

A server drops the fields that it does not know when it rewrites a room. So a change to the structs needs a new
`FORMAT`, which older servers refuse, and a step here from the one before. A new setting needs neither: a room that
lacks it has its default.
"""

from typing import Any

import msgspec

from server.game.rules.room import FORMAT, Room
from server.game.spelling.puzzle import Puzzle

_rooms = msgspec.json.Decoder(Room)


def decode(body: bytes) -> Room:
    """Raises a ValueError or TypeError if it is damaged, or from a newer version."""
    try:
        return _rooms.decode(body)
    except msgspec.ValidationError:
        room = msgspec.json.decode(body, type=dict[str, Any])
        if room.get("format") not in _STEPS:
            raise
    try:
        for older in range(room["format"], FORMAT):
            room = _STEPS[older](room)
    except (LookupError, AttributeError) as error:
        raise ValueError("The room is damaged.") from error
    return msgspec.convert(room | {"format": FORMAT}, Room)


def _from_format_2(old: dict[str, Any]) -> dict[str, Any]:
    is_lesson, words = old["settings"].get("lesson"), (old.get("round") or {}).get("number", 0)
    return old | {
        "kind_name": "daily" if old.get("daily") else "lesson" if is_lesson else "party",
        # It did not keep who has moved, so nobody who may have is forgotten on leaving.
        "seats": [seat | {"has_moved": words > 0} for seat in old.get("seats", [])],
        "first_word": words - old.get("match_round", 0) + 1,
        "last_marked": words if is_lesson else 0,
        "run": _daily_run_from_format_2(old) if old.get("daily") else None,
    }


def _daily_run_from_format_2(room: dict[str, Any]) -> dict[str, Any]:
    round_ = room["round"]
    return {
        "kind": "daily",
        "key": room["seats"][0]["key"],
        "word": round_["blank"]["secret"],
        "hint": round_.get("hint", ""),
        "moves": round_["boards"][0].get("moves", []),
        "outcome": round_.get("outcome"),
        "pack": room["settings"]["pack"],
        "date": room["daily"],
        "streak_before": room.get("daily_streak", 0),
        "has_won_today": room.get("has_won_today", False),
        "earlier": room.get("daily_totals", (0, 0)),
    }


def _from_format_1(old: dict[str, Any]) -> dict[str, Any]:
    has_first_seat = any(seat["number"] == 1 for seat in old.get("seats", []))
    room: dict[str, Any] = old | {
        "list_id": "first" if old.get("sent_words") else "",
        "playable_words": old.get("own_words", 0),
        "owner": 1 if has_first_seat else old.get("host", 0),
        "turns_given": old.get("turn_number", 0),
        "chooser": old.get("turn") if old.get("phase") == "choosing" else None,
        "events": [],
        "results": [],
    }
    if old.get("round"):
        room["round"] = _round_from_format_1(old, old["round"]) | {"list_id": room["list_id"]}
    if old.get("phase") == "guessing" and old.get("turn"):
        room["round"]["boards"][0] |= {"turn": old["turn"], "deadline": room.pop("deadline", None)}
    return room


def _round_from_format_1(room: dict[str, Any], old: dict[str, Any]) -> dict[str, Any]:
    settings, puzzle = room["settings"], msgspec.convert(old["puzzle"], Puzzle)
    moved = old.get("stakes", {})
    # It did not keep who made which move, so they go to seat 0, which is nobody's.
    moves = [[0, key, key not in puzzle.misses] for key in puzzle.guessed]
    moves += [[0, answer, False, True] for answer in old.get("dodged", [])]
    seats = {key: {"number": -place, "name": name} for place, (key, (name, _)) in enumerate(moved.items(), 1)}
    seats |= {seat["key"]: seat for seat in room["seats"] if seat.get("role") != "watcher" or seat["key"] in moved}
    stakes = {
        key: [
            *(seat["number"], seat["name"], 1, "level" in seat, key not in old.get("dealt_to", [])),
            *(moved.get(key, ["", 0])[1], key in moved, key in old.get("out", [])),
        ]
        for key, seat in seats.items()
        if key != old.get("setter_key")
    }
    board = {"id": 1, "puzzle": old["puzzle"], "lives_left": old["lives_left"], "outcome": old.get("outcome")}
    board |= {"moves": moves, "turn_number": room.get("turn_number", 0), "last_guesser": room.get("last_guesser", 0)}
    is_private = old.get("setter_key") or room.get("sent_words") or room.get("password") or not settings["listed"]
    return old | {
        "rules": settings | {"lives": old["lives"]},
        "blank": old["puzzle"] | {"guessed": "", "solved": False},
        "letters": puzzle.letter_count,
        "boards": [board | {"found": puzzle.letter_count - puzzle.cells.count(None)}],
        "stakes": stakes,
        "counts": not is_private,
    }


_STEPS = {1: _from_format_1, 2: _from_format_2}
