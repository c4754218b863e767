"""Each function breaks one rule, and names the promise that the simulation must then find broken."""

import logging

from msgspec.structs import replace

from server.game import view
from server.game.rules import boards, chat, clocks, dealing, flow, moves, permissions, results, sight, teams
from server.game.rules.room import Room
from server.net import queries, reports
from server.net.session import Session
from server.rooms import audience, requests
from server.rooms.cache import Cache
from server.rooms.hub import Hub
from server.store.sqlite import SqliteStore, players
from shared import protocol
from shared.sentences import Problem


def showing_before_storing(patch):
    commit = Hub.commit

    async def eager(hub, cached, before, after, *rest):
        if before:
            for member in cached.members.values():
                member.send(protocol.encode(view.view(after, hub.now())))
        return await commit(hub, cached, before, after, *rest)

    patch(Hub, "commit", eager)
    return "lost"


def overwriting_another_servers_move(patch):
    commit = SqliteStore.commit

    async def blind(store, before, after, words=None):
        return await commit(store, before and (await store.load(before.code) or before), after, words)

    patch(SqliteStore, "commit", blind)
    return "lost"


def giving_up_a_seat_early(patch):
    patch(clocks, "SEAT_HOLD_MS", 20_000)
    return "lost"


def sending_the_word_with_the_board(patch):
    round_view = view.round_view
    patch(view, "round_view", lambda round_, board: replace(round_view(round_, board), word=round_.secret))
    return "leaked"


def logging_the_word(patch):
    deal = dealing.deal

    def chatty(room, puzzle, *rest, **named):
        logging.getLogger("hangman").debug("dealt %s", puzzle.secret)
        deal(room, puzzle, *rest, **named)

    patch(dealing, "deal", chatty)
    return "leaked"


def naming_the_word_in_a_refusal(patch):
    patch(
        "server.game.spelling.puzzle.Puzzle.misfit",
        lambda puzzle, attempt: Problem("letter.repeated", letter=puzzle.secret),
    )
    return "leaked"


def counting_words_in_a_metric(patch):
    play = requests.play

    async def counting(hub, member, command):
        if isinstance(command, protocol.SetWord):
            hub.metrics.refusals[command.word] += 1
        await play(hub, member, command)

    patch(requests, "play", counting)
    return "leaked"


def letting_the_setter_tell(patch):
    patch(chat, "checked", lambda room, seat, text: text)
    return "leaked"


def keeping_a_host_who_is_gone(patch):
    settle = flow._settle_host

    def loyal(room):
        owner = room.seat(room.owner)
        if not room.seat(room.host) or not owner or owner.connection:
            settle(room)

    patch(flow, "_settle_host", loyal)
    return "stuck"


def waiting_for_every_vote(patch):
    wait_ms = flow._wait_ms
    patch(flow, "_wait_ms", lambda room: 0 if room.phase == "voting" else wait_ms(room))
    return "stuck"


def ignoring_missed_news(patch):
    patch(Cache, "news_missed", lambda cache: None)
    return "stuck"


def playing_a_resent_guess(patch):
    guess = moves.guess
    patch(moves, "guess", lambda room, seat, command, context: guess(room, seat, replace(command, turn=None), context))
    return "once"


def hurrying_the_bots(patch):
    patch(boards, "BOT_THINKING_MS", (1, 2))
    return "once"


def counting_a_result_twice(patch):
    add = players.add_result
    patch(players, "add_result", lambda *arguments: (add(*arguments), add(*arguments)))
    return "once"


def swallowing_a_question(patch):
    carry_out = Session._carry_out

    async def forgetful(session, command):
        return None if isinstance(command, protocol.GetLeaders) else await carry_out(session, command)

    patch(Session, "_carry_out", forgetful)
    return "answered"


def showing_a_watcher_the_first_board(patch):
    round_view = view.round_view
    patch(view, "round_view", lambda round_, board: round_view(round_, board or next(iter(round_.boards), None)))
    return "leaked"


def telling_everyone_of_a_guess(patch):
    patch(Room, "tell_board", lambda room, board, *what, **details: room.tell(*what, **details))
    return "leaked"


def letting_all_boards_hear_the_chat(patch):
    patch(chat, "audience", lambda room, speaker: room.seats)
    return "leaked"


def reviewing_another_board(patch):
    review = queries.make_review
    patch(queries, "make_review", lambda record, key, words: review(record, record.rows[0].identity, words))
    return "leaked"


def giving_anyone_the_report(patch):
    patch(reports, "require", lambda room, seat, command: None)
    return "leaked"


def saying_the_word_to_anyone(patch):
    patch(sight, "require", lambda room, seat, command: room.round or permissions.require(room, seat, command))
    return "leaked"


def letting_team_mates_stand_up_and_sit_down(patch):
    patch(teams, "sit_out", lambda room, seat: None)
    return "stuck"


def sending_no_progress(patch):
    patch(audience.Audience, "_tell_progress", lambda audience: None)
    return "stuck"


def sending_progress_at_every_move(patch):
    patch(audience, "PROGRESS_EVERY_S", 0)
    return "once"


def waiting_for_an_absent_board(patch):
    settle = boards.settle
    patch(boards, "settle", lambda room, context: settle(room, context) and all(b.outcome for b in room.round.boards))
    return "stuck"


def dealing_from_the_old_list(patch):
    patch("server.rooms.cache._has_same_words", lambda one, other: True)
    return "lost"


def recording_only_the_words_that_were_won(patch):
    keep = results.keep_record
    patch(results, "keep_record", lambda room, is_finished: room.round.outcome == "won" and keep(room, is_finished))
    return "once"


def letting_clocks_run_through_a_stall(patch):
    patch("server.rooms.hub.STALL_MS", 10**9)
    return "once"


def moving_in_the_hosts_pause(patch):
    may = permissions._moves
    patch(permissions, "_moves", lambda room, seat: may(replace(room, held_at=None), seat) + may(room, seat))
    return "once"
