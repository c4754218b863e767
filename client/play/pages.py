"""What a player looks up: each function makes a page to read."""

from contextlib import suppress
from datetime import datetime

from client.address import Address, parse_address
from client.play import packs, settings, standings, wording
from client.play.model import Model
from client.ui.styled import Page, bar, padded, width
from shared.protocol import Challenge, Invite, LeaderRow, Leaders, Report, ReportPlayer, Review, Round, Stats
from shared.sentences import Catalogue

_CHART_CELLS = 12


def rules(t: Catalogue) -> Page:
    parts = (t("rules.aim"), t("rules.guess"), t("rules.solve"), t("rules.vote"), t("rules.race"), t("rules.teams"))
    return Page(t("how.title"), [*(line for part in parts for line in (part, "")), t("mode.evil"), t("mode.setter")])


def invitation(model: Model) -> Page:
    t, code, invite = model.t, model.state.room, model.invite
    if model.is_solo:
        return Page(t("room.invite"), [t("invite.alone")])
    by_ssh = [model.ssh_command] if model.ssh_command else []
    try:
        link = invite.link if invite else None
        address = parse_address(link or "")
    except ValueError:
        here = t("invite.here", command=f"hangman join {model.address} {code}")
        return Page(t("room.invite"), [here, *by_ssh, t("invite.no_address")])
    lines = [f"hangman join {address} {code}", *by_ssh, t("invite.or_open", link=link)]
    return Page(t("room.invite"), lines, invite.qr if invite else None)


def challenge_link(code: str, expires: str, invite: Invite | None, address: Address, t: Catalogue) -> Page:
    """How to share a challenge that has just been left on the server at `address`."""
    link = invite.link if invite else None
    with suppress(ValueError):
        address = parse_address(link or "")
    where = [t("invite.no_link")] if not (invite and link) else [t("invite.lan")] if invite.lan else []
    lines = [
        link or f"{address.link}#{code}",
        f"hangman join {address} {code}",
        t("challenge.open_until", date=expires[:10]),
    ]
    return Page(t("send.ready"), lines + where, invite.qr if invite else None)


def end_of_run(run: Challenge, model: Model) -> Page:
    """Each word of a challenge and how it went, and how friends did."""
    t, found = model.t, sum(each.found for each in run.words)
    lines = [t("run.practised")] if run.practice and run.sender else [t("run.trial")] if run.mine else []
    widest = max((width(each.word) for each in run.words), default=0)
    widest_misses = width(t("stats.misses", count=10))
    for each in run.words:
        facts = (padded(each.word, widest), padded(t("stats.misses", count=each.misses), widest_misses), each.hint)
        lines.append(f"{'✓' if each.found else '×'} " + "  ".join(facts).rstrip())
    lines += ["", t("run.friends")] if run.friends else []
    for friend in run.friends:
        line = t("report.player_line", name=friend.name, found=friend.found, words=friend.words, count=friend.misses)
        lines.append(line if friend.finished else f"{line} ({t('run.unfinished')})")
    return Page(t("run.found", part=found, whole=len(run.words)), lines, headings=[t("run.friends")])


def board(round_: Round, model: Model) -> Page:
    untried = " ".join(letter for letter in model.state.alphabet if letter not in round_.hits + round_.misses)
    return Page(model.t("board.title"), [wording.spelled(round_, model), model.t("board.untried", letters=untried)])


def players(model: Model) -> Page:
    """How far each board has got comes first, since a listener in a race has no time for thirty scores."""
    t, lines = model.t, []
    if model.round and model.has_boards:
        boards = sorted(standings.ranked(model.state.boards), key=lambda each: each is not model.own_board)
        lines += [*(standings.progress(each, model.round, model) for each in boards), ""]
    for player in model.state.players:
        vote = None if player.vote is None else t("tag.voted_yes") if player.vote else t("tag.voted_no")
        facts = (
            t("score.points", count=model.points(player)),
            t("score.in_all", count=player.score) if model.shows_match_points else "",
            "" if player.team is None else standings.team_name(player.team, model),
            t("tag.watching") if player.role == "watcher" else "",
            vote or wording.tag(player, model)[1],
        )
        lines.append(f"{player.name}: {', '.join(filter(None, facts))}")
    return Page(t("report.players"), lines)


def room_settings(model: Model) -> Page:
    lines = [
        f"{settings.typed_name(option, model)}: {settings.value(option, model)} ({settings.help_for(option, model)})"
        for option in model.info.settings
    ]
    return Page(model.t("room.settings"), lines)


def pack_list(model: Model) -> Page:
    t, option = model.t, settings.named("pack", model)
    lines = [
        line
        for heading, group in packs.pack_groups(model.info.packs, t)
        for line in (f"{heading}:", ", ".join(packs.title(pack, t) for pack in group), "")
    ]
    return Page(t("setting.pack.title"), [*(lines or [", ".join(option.choices if option else ())]), t("packs.how")])


def streak(row: LeaderRow | Stats, t: Catalogue) -> str:
    return t("score.streak", streak=row.streak, best=row.best_streak, count=row.score)


def leaderboard(leaders: Leaders, t: Catalogue) -> Page:
    if not leaders.rows:
        return Page(t("leaders.title"), [t("leaders.how_to_start")])
    rows = dict(enumerate(leaders.rows, 1))
    if leaders.you and leaders.rank:
        rows[leaders.rank] = leaders.you
    heads = (t("stats.score"), t("stats.played"), t("stats.wins"), t("stats.streak"), t("leaders.best"))
    widest = max(width(name) for name in (t("leaders.name"), *(row.name for row in rows.values())))
    lines = [f"    {padded(t('leaders.name'), widest)}  {'  '.join(heads)}"]
    for place, row in rows.items():
        figures = (row.score, row.played, row.wins, row.streak, row.best_streak)
        cells = "".join(f" {figure:{width(head) + 1}}" for head, figure in zip(heads, figures, strict=True))
        lines.append(f"{place:3} {padded(row.name, widest)}{cells}")
    if leaders.rank is None or leaders.rank not in rows:
        return Page(t("leaders.title"), lines, table=lines)
    rank = [t("leaders.your_rank", place=leaders.rank)] if len(rows) > 1 else []
    return Page(t("leaders.title"), lines + rank, marked=list(rows).index(leaders.rank) + 1, table=lines)


def stats(record: Stats, t: Catalogue) -> Page:
    totals = {
        t("stats.played"): record.played,
        t("stats.wins"): record.wins,
        t("stats.score"): record.score,
        t("stats.streak"): record.streak,
        t("stats.best_streak"): record.best_streak,
        t("stats.daily_streak"): record.daily_streak,
    }
    counts = {t("stats.misses", count=misses): count for misses, count in enumerate(record.misses)}
    counts[t("stats.losses")] = record.losses
    widest, most = max(map(width, totals | counts)), max(counts.values())
    lines = [*(f"{padded(label, widest)} {figure:5}" for label, figure in totals.items()), ""]
    if most:
        lines.append(t("stats.latest"))
        for label, count in counts.items():
            lines.append(f"{padded(label, widest)} {count:5} {bar(count, most, _CHART_CELLS, '')}".rstrip())
    else:
        lines.append(t("stats.none"))
    if record.lost:
        lines += ["", t("stats.got_away"), *(_with_hint(each.word, each.hint) for each in record.lost)]
    headings = (t("stats.latest"), t("stats.got_away"))
    return Page(t("stats.title"), lines, headings=headings, figures=list(totals.items()))


def review(played: Review, model: Model) -> Page:
    t, lines = model.t, []
    names = {move.name for move in played.moves}
    for move in played.moves:
        chance, best = (round(100 * min(max(each, 0), 1)) for each in (move.chance, move.best_chance))
        facts = (
            padded(move.name, max(map(width, names))) if len(names) > 1 else "",
            t("review.words_left", before=move.fitting, after=move.left),
            "" if move.best == move.letter else t("review.likeliest", letter=move.best, chance=f"{best}%"),
        )
        chart = f"{padded(move.letter, 2)}{'✓' if move.hit else '×'} {chance:3}% {bar(chance, 100, _CHART_CELLS)}"
        lines.append("  ".join(filter(None, (chart, *facts))))
    summary = [t.word(line) for line in played.summary]
    legend = t("review.chances") if lines else t("review.no_guesses")
    return Page(t("review.title"), [t("board.was", word=played.word), *summary, "", legend, *lines], word=played.word)


def report(lesson: Report, t: Catalogue, is_older_server: bool = False) -> Page:
    if not lesson.words:
        return Page(t("report.title"), [t("report.empty")])
    how = [t("report.how_to_save_csv" if is_older_server else "report.how_to_save")]
    return _report(lesson, how + ([t("report.how_to_replay")] if lesson.missed else []), t)


def challenge_report(answer: Report, t: Catalogue) -> Page:
    if not answer.players:
        return Page(t("report.title"), [t("challenge.nobody_yet")])
    finished = sum(bool(each.finished) for each in answer.players)
    names = {each.id: each.name for each in answer.players}
    twins = (t("person.merge_question", name=names.get(each.player), into=each.name) for each in answer.merge_offers)
    return _report(answer, [t("challenge.finished", finished=finished, players=len(answer.players)), *twins], t)


def _report(lesson: Report, first_lines: list[str], t: Catalogue) -> Page:
    played = [word for word in lesson.words if word.players]  # a challenge also lists those that nobody has reached
    lines = [*first_lines, *(["", t("report.hardest")] if played else [])]
    for word in played:
        name = t("report.attempt", word=word.word, attempt=word.attempt) if word.attempt > 1 else word.word
        figures = t("report.word_line", word=name, found=word.found, players=word.players, count=word.misses)
        lines.append(f"  {figures}{_first_time(word.first_time, t)}")
    lines += ["", t("report.players")]
    for each in lesson.players:
        lines.append(f"  {_player_line(each, t)}")
        with suppress(ValueError, OverflowError):
            began = datetime.fromisoformat(each.began or "").astimezone()
            lines.append("    " + t("report.began", time=f"{began:%Y-%m-%d %H:%M}"))
        lines += ("    " + t("report.wrote", answer=wrong.answer, word=wrong.word) for wrong in each.wrong_answers)
    return Page(t("report.title"), lines, headings=(t("report.hardest"), t("report.players")))


def _player_line(player: ReportPlayer, t: Catalogue) -> str:
    is_unfinished = player.finished is False  # a lesson's report does not say
    if is_unfinished and not player.words:
        return f"{player.name}: {t('report.not_finished')}"
    if player.took_part:
        line = t("report.player_line", name=player.name, found=player.found, words=player.words, count=player.misses)
        line += _first_time(player.first_time, t)
    else:
        line = f"{player.name}: {t('report.never_guessed')}"
    return f"{line} ({t('report.not_finished')})" if is_unfinished else line


def _first_time(count: int, t: Catalogue) -> str:
    return f". {t('report.first_time')}: {count}" if count else ""


def _with_hint(word: str, hint: str) -> str:
    return f"{word}: {hint}" if hint else word
