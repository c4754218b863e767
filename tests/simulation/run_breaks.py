"""As breaks.py, for the stories about runs."""

from msgspec.structs import replace

from server.game.rules.room import Room
from server.game.runs import challenges, daily, lists


def dealing_the_daily_word_afresh(patch):
    patch(daily, "run_at", lambda runs, pack, day: None)
    return "lost"


def forgetting_a_begun_word_in_a_merge(patch):
    patch(challenges, "_begun", lambda run: {})
    return "once"


def playing_on_after_a_challenge_has_expired(patch):
    patch(lists, "require_open", lambda run, calendar_ms: None)
    return "once"


def listing_the_words_before_the_last_has_ended(patch):
    show = lists._show

    def early(room, run, context):
        show(room, run, context)
        room.challenge = replace(room.challenge, words=lists._played_words(room, run.lives_left, context))

    patch(lists, "_show", early)
    return "leaked"


def showing_pupils_each_other(patch):
    patch(Room, "shows_friends", property(lambda room: room.challenge and room.challenge.done))
    return "leaked"


def reporting_the_later_try(patch):
    patch(
        challenges,
        "_earliest",
        lambda challenge, identities, tries: {
            each.place: each
            for each in sorted((each for who in identities for each in tries[who]), key=lambda each: each.first_move_at)
        },
    )
    return "lost"
