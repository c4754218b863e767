"""What the SQLite store keeps of each challenge: its words, each player's run, and their first try at each word."""

import apsw

from server.game.records.runs import FirstTry, ListRun, StoredChallenge
from server.store import Added, ChallengeBounds, RunOutdated, decode_challenge, decode_each, encode
from server.store.sqlite.schema import rows

_COUNTS = """
SELECT (SELECT count(*) FROM challenges WHERE owner = ?), (SELECT count(*) FROM challenges WHERE address = ?),
    (SELECT count(*) FROM challenges)
"""
_DELETE_SOME_TRIES = """
DELETE FROM first_tries WHERE code = ?1 AND key = (SELECT key FROM first_tries WHERE code = ?1 LIMIT 1)
"""
_REPLACE_RUN = "UPDATE runs SET version = ?1, body = ?2 WHERE code = ?3 AND key = ?4 AND version = ?1 - 1"


def add(database: apsw.Connection, challenge: StoredChallenge, bounds: ChallengeBounds) -> Added:
    [(of_owner, of_address, of_server)] = rows(database, _COUNTS, challenge.owner, challenge.opened_from)
    if of_owner >= bounds.of_owner:
        return "of_owner"
    if of_address >= bounds.of_address:
        return "of_address"
    if of_server >= bounds.of_server:
        return "of_server"
    new = (challenge.code, challenge.owner, challenge.opened_from, challenge.kept_until, encode(challenge))
    rows(database, "INSERT OR IGNORE INTO challenges VALUES (?, ?, ?, ?, 0, ?)", *new)
    return "added" if database.changes() else "code_taken"


def load(database: apsw.Connection, code: str) -> StoredChallenge | None:
    for version, body in rows(database, "SELECT version, body FROM challenges WHERE code = ? AND kept_until", code):
        runs = rows(database, "SELECT body FROM runs WHERE code = ?", code)
        return decode_challenge(code, body, version, (run for (run,) in runs))
    return None


def owned_by(database: apsw.Connection, owner: str) -> list[str]:
    return [
        code for (code,) in rows(database, "SELECT code FROM challenges WHERE owner = ? ORDER BY rowid DESC", owner)
    ]


def one_to_delete(database: apsw.Connection, calendar_ms: int) -> str | None:
    found = rows(database, "SELECT code FROM challenges WHERE kept_until <= ? LIMIT 1", calendar_ms)
    return found[0][0] if found else None


def first_tries(database: apsw.Connection, code: str, identity: str) -> list[FirstTry]:
    found = rows(database, "SELECT body FROM first_tries WHERE code = ? AND key = ?", code, identity)
    return decode_each(FirstTry, (body for (body,) in found))


def delete_some(database: apsw.Connection, code: str) -> bool:
    """True once it is all gone. The first call hides it and makes it due, so the janitor finishes after a crash."""
    rows(database, "UPDATE challenges SET kept_until = 0, version = -1 WHERE code = ?", code)
    rows(database, "DELETE FROM runs WHERE code = ?", code)
    rows(database, _DELETE_SOME_TRIES, code)
    if database.changes():
        return False
    rows(database, "DELETE FROM challenges WHERE code = ?", code)
    return True


def raise_version(database: apsw.Connection, code: str, seen: int) -> None:
    _change_one(database, "UPDATE challenges SET version = version + 1 WHERE code = ? AND version = ?", code, seen)


def keep_run(database: apsw.Connection, run: ListRun, first_try: FirstTry | None = None) -> None:
    if run.version == 1:
        raise_version(database, run.challenge, run.number - 1)
        rows(database, "INSERT INTO runs VALUES (?, ?, 1, ?)", run.challenge, run.identity, encode(run))
    else:
        _change_one(database, _REPLACE_RUN, run.version, encode(run), run.challenge, run.identity)
    if first_try:
        new = (run.challenge, run.identity, first_try.place, encode(first_try))
        rows(database, "INSERT INTO first_tries VALUES (?, ?, ?, ?)", *new)


def drop_run(database: apsw.Connection, run: ListRun) -> None:
    which = (run.challenge, run.identity, run.version)
    rows(database, "DELETE FROM runs WHERE code = ? AND key = ? AND version = ?", *which)


def _change_one(database: apsw.Connection, statement: str, *values: str | int | bytes) -> None:
    rows(database, statement, *values)
    if not database.changes():
        raise RunOutdated
