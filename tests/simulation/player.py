"""Someone who plays by the screen. In the storm they also blunder, resend, stall, drop and leave."""

from string import ascii_lowercase

from shared import protocol as p
from tests.simulation.link import Link
from tests.simulation.words import OWN_LISTS, WORDS

_PASSWORD = "sesame"
_SETTINGS = {
    "mode": ("classic", "classic", "setter", "evil"),
    "lives": (1, 2, 3, 3),
    "turn_seconds": (0, 1, 1, 2),
    "vote_seconds": (1, 2),
    "rounds": (1, 1, 2, 3),
    "keep_turn": (False, True),
    "max_players": (2, 3, 40, 40, 40),
    "play": ("together", "race", "teams"),
    "teams": (2, 2, 3),
    "word_seconds": (0, 2, 4, 4),
    "strict": (False, True),
    "speak": (False, False, True),
    "lesson": (False, False, False, False, True),
}
_RARE_SETTINGS = {"length": 6, "difficulty": "hard", "hints": False, "chat": False, "listed": False, "locked": True}
_RARE_SETTINGS |= {"solving": "turn", "hint_at": "start", "order": "listed"}


class Player:
    def __init__(self, world, name, home=None):
        self.name, self.home = name, home
        self.token = name.ljust(16, "-")
        self.identity = p.identity_of(self.token)
        self.link = None
        self.is_gone = self.is_stalling = False
        self._world, self._rng = world, world.rng
        self._last = None
        self._wake_in(1)

    def closed(self, code):
        if code in (p.CLOSE_KICKED, p.CLOSE_REPLACED, p.CLOSE_ROOM_CLOSED):
            self.home = None

    def answered(self, command, answer):
        if type(answer) is p.Joined:
            self.home = answer.room
        elif type(command) is p.Leave or (type(command) is p.Join and answer.code != "unavailable"):
            self.home = None

    def _wake_in(self, most_s):
        self._world.loop.call_later(most_s * self._rng.random(), self._act)

    def _act(self):
        world, link = self._world, self.link
        if self.is_gone:
            return
        pause_s = 1.2
        if not link or not link.is_open:
            self._connect()
        elif world.is_stormy and link.state and self._rng.random() < world.weather.mischief:
            pause_s = self._misbehave(link, link.state) or pause_s
        elif link.is_waiting or world.is_holding_still:
            pass
        elif not link.state:
            self._enter()
        elif command := (world.is_stormy and self._aside(link.state)) or self._sensible(link.state):
            self._send(command)
        self._wake_in(pause_s)

    def _send(self, command):
        self._last = command
        self.link.send(command, int(self._rng.random() ** 3 * 800) if self._world.is_stormy else 0)

    def _connect(self):
        if self._world.servers and (self.home or self._world.is_stormy):
            self.link = Link(self._world, self._rng.choice(self._world.servers), self)
            self._enter()

    def _enter(self):
        rng, rooms, token = self._rng, self._world.ledger.rooms, self.token
        if self.home:
            self._send(p.Join(self.home, self.name, token, _PASSWORD))
        elif not self._world.is_stormy:
            return
        elif rooms and rng.random() < 0.97:
            password = _PASSWORD if rng.random() < 0.9 else "wrong"
            self._send(p.Join(rng.choice(list(rooms)), self.name, token, password, watch=rng.random() < 0.15))
        elif rooms or not any(other.link and other.link.is_waiting for other in self._world.players):
            words = rng.choice(OWN_LISTS) if rng.random() < 0.15 else None
            self._send(p.Create(self.name, token, self._settings(), words, self._password(), rng.random() < 0.1))

    def _settings(self):
        settings = {name: self._rng.choice(values) for name, values in _SETTINGS.items()}
        if settings["mode"] == "evil" and self._rng.random() < 0.9:
            settings["play"] = "together"  # or it is refused
        settings["speak"] &= settings["mode"] == "classic"  # likewise
        return settings | {name: value for name, value in _RARE_SETTINGS.items() if self._rng.random() < 0.06}

    def _password(self):
        return _PASSWORD if self._rng.random() < 0.12 else None

    def _sensible(self, state):
        me = next(player for player in state.players if player.id == self.link.seat)
        playing = [player for player in state.players if player.role == "player" and player.connected]
        # Stalling needs someone who remains. A host still does what no clock would do.
        if not (self.is_stalling and any(other is not me and not other.bot for other in playing)):
            if me.role == "watcher" and "watch" in me.can:
                return p.Watch(False)
            if "guess" in me.can:
                return self._solve(state) if "solve" in me.can and self._rng.random() < 0.3 else self._guess(state)
            if "set_word" in me.can:
                return self._set_word(state)
            if "vote" in me.can and me.vote is None:
                return p.Vote(True)
            if state.paused and not state.held:
                return p.Start()
        if me.id != state.host:
            return None
        if state.held:
            return p.Pause(False) if self._rng.random() < 0.4 else None
        if state.phase == "lobby":
            if len(playing) >= (2 if state.settings.mode == "setter" else 1) and me.role == "player":
                return p.Start()
            if me.role == "watcher" and "watch" in me.can:
                return p.Watch(False)
            return p.AddBot("easy") if "add_bot" in me.can else p.Configure({"max_players": 40})
        if state.phase == "guessing" and self._rng.random() < 0.2:
            rules = self._world.ledger.versions[state.room, state.version].round.rules
            if not (rules.word_seconds if rules.play == "race" else rules.turn_seconds):
                # Skipping does not help if the one who stalls is the only guesser.
                return p.Skip() if self._rng.random() < 0.8 else p.Stop()
        return None

    def _secret(self, state):
        """A lucky thought: without it hardly a word would be won."""
        room = self._world.ledger.rooms.get(state.room)
        return room.round.secret if room and room.round else "jazz"

    def _guess(self, state):
        letters = self._secret(state) if self._rng.random() < 0.5 else ascii_lowercase
        return p.Guess(self._rng.choice(letters), state.turn.number if state.turn else 0)

    def _solve(self, state):
        word = self._secret(state) if self._rng.random() < 0.5 else self._rng.choice(list(WORDS))
        word = word.replace("z", "ź") if self._rng.random() < 0.2 else word
        return p.Solve(word, state.round.number if state.round else 0)

    def _set_word(self, state):
        word = "zz" + "".join(self._rng.choices(ascii_lowercase, k=4))
        return p.SetWord(word, self._rng.choice([None, "a hint", "a hint", f"it is {word}"]))

    def _misbehave(self, link, state):
        """Returns the longest pause to follow, if not the usual one."""
        rng, dice = self._rng, self._rng.random()
        if dice < 0.14:
            self._world.note("drops", self.name)
            link.drop(noticed_in_ms=rng.choice([0, 0, 4_000]))
            return rng.choice([1, 1, 20])
        if dice < 0.19:
            self._world.note("stalls", self.name)
            return 10
        if dice < 0.23:
            self._send(p.Leave())
        elif dice < 0.33:
            self._send(self._last)
        else:
            self._send(self._anything(state))
            if rng.random() < 0.2:
                self._send(self._last)
        return None

    def _aside(self, state):
        """What only makes sense at certain moments, which chance alone would seldom hit."""
        if self._rng.random() > 0.2:
            return None
        can = next(player.can for player in state.players if player.id == self.link.seat)
        if "words" in can and state.phase != "lobby" and len(state.players) > 1 and self._rng.random() < 0.5:
            return p.Configure(words=self._rng.choice([*OWN_LISTS, []]))
        if "guess" in can and state.round.play == "teams" and self._rng.random() < 0.5:
            return p.Watch(True)  # and they sit down again at once
        if "team" in can and self._rng.random() < 0.5:
            return self._rng.choice([p.Team(1), p.Shuffle()])
        if state.settings.speak and state.round and self._rng.random() < 0.5:
            return p.Watch(True) if "report" in can and "pronounce" not in can else p.Pronounce()
        if "merge" in can and len(state.players) > 2 and self._rng.random() < 0.3:
            return p.Merge(*(player.id for player in self._rng.sample(state.players[1:], 2)))
        if "review" in can and self._rng.random() < 0.7:
            return p.GetReview()
        return self._remark(state) if state.board else None

    def _remark(self, state):
        """Says which board the speaker knows, so that it shows who must not hear it."""
        if state.phase != "guessing" or not state.board:
            return p.Chat("try a vowel")
        is_done = any(board.id == state.board and board.outcome for board in state.boards)
        return p.Chat(f"word {state.round.number} board {state.board} {'done' if is_done else 'playing'}")

    def _anything(self, state):
        rng = self._rng
        is_setter = state.phase == "guessing" and state.round.setter == self.link.seat
        if is_setter and rng.random() < 0.5 and (room := self._world.ledger.rooms.get(state.room)):
            is_own = room.round.number == state.round.number
            return p.Chat(f"psst, {room.round.secret}" if is_own else "psst")
        if rng.random() < (0.7 if state.host == self.link.seat else 0.05):
            return self._order(state)
        match rng.randrange(10):
            case 0:
                return self._guess(state)
            case 1 | 2:
                return self._solve(state)
            case 3:
                return self._set_word(state) if state.phase == "choosing" else p.Vote(rng.random() < 0.3)
            case 4:
                return p.Watch(rng.random() < 0.7)
            case 5:
                return self._remark(state)
            case 6:
                return p.Team(rng.randint(1, 3))
            case 7 if state.phase == "voting":
                return p.Vote(False)
        return rng.choice([p.GetRooms(), p.GetLeaders(), p.GetStats(), p.GetReport(), p.GetReview(), p.GetReview()])

    def _anyone(self, state):
        """They may have left."""
        return f"p{self._rng.randint(1, int(state.players[-1].id[1:]) + 1)}"

    def _order(self, state):
        """One of the host's commands."""
        rng = self._rng
        match rng.randrange(18):
            case 0:
                return p.Configure(self._settings(), self._password())
            case 1 | 2:
                some = dict(rng.sample(list(self._settings().items()), 2))
                return p.Configure(some, words=rng.choice([*OWN_LISTS, []]))
            case 3:
                return p.Kick(self._anyone(state))
            case 4:
                return p.Start()
            case 5:
                return p.Skip()
            case 6:
                return p.Skip(state.turn and state.turn.number, state.round and state.round.number, state.phase)
            case 7:
                return p.Pause(not state.held)
            case 8:
                return p.Stop()
            case 9:
                return p.Team(rng.randint(1, 3), rng.choice(state.players).id)
            case 10:
                return rng.choice([p.Readmit(), p.GetReport()])
            case 11:
                return p.Rename(self._anyone(state), rng.choice(["Zed", "Yan", "Ann"]))
            case 12:
                return p.Merge(self._anyone(state), self._anyone(state))
            case 13:
                return p.Shuffle()
            case 14:
                return p.ReplayMissed()
        return p.AddBot(rng.choice(["easy", "normal", "hard"]))
