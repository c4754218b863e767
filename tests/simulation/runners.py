"""The people of a story about runs: devices that play a challenge or the daily word, and the challenge's owner."""

from string import ascii_lowercase

from server.game.runs import daily
from shared import protocol as p
from tests.simulation.link import Link
from tests.simulation.words import OWN_LISTS

SENDER = "Sender"


class Actor:
    """Two of the same name are one identity on two devices."""

    def __init__(self, world, name):
        self.name, self.token = name, name.ljust(16, "-")
        self.identity = p.identity_of(self.token)
        self.link, self.is_gone = None, False
        self._world, self._rng = world, world.rng
        self._wake()

    def closed(self, code):
        pass

    def _wake(self):
        self._world.loop.call_later(self._rng.random() * 0.6, self._wake_up)

    def _wake_up(self):
        world, link = self._world, self.link
        if self.is_gone:
            return
        if not link or not link.is_open:
            self.link = Link(world, self._rng.choice(world.servers), self) if world.servers else None
        elif not (link.is_waiting or world.is_holding_still) and (command := self.choose()):
            link.send(command, int(self._rng.random() ** 3 * 800) if world.is_stormy else 0)
        self._wake()


class Device(Actor):
    def __init__(self, world, name, plays_daily):
        super().__init__(world, name)
        self.plays_daily, self.room, self.is_shut_out = plays_daily, None, False

    @property
    def is_done(self):
        state = self.link and self.link.state
        return self.is_shut_out or bool(state and (state.challenge.done if state.challenge else state.daily.share))

    def answered(self, command, answer):
        if type(answer) is p.Joined:
            self.room = answer.room
        elif type(answer) is p.Refused and answer.code in ("locked", "kicked", "no_such_room", "name_taken"):
            self.room, self.is_shut_out = None, True

    def choose(self):
        world, rng, state = self._world, self._rng, self.link.state
        if not state:
            return self._enter()
        if world.is_stormy and rng.random() < world.weather.mischief / 2:
            return self._misbehave(state)
        if state.phase == "guessing":
            return self._move(state)
        return p.Start() if "start" in state.players[0].can and (world.is_stormy or not self.is_done) else None

    def _enter(self):
        world = self._world
        self.is_shut_out = self.is_shut_out and not world.is_stormy
        if self.plays_daily and not (self.room and self._rng.random() < 0.5):
            return p.Create(self.name, self.token, daily=daily.today(world.loop.ms).isoformat())
        code = self.room if self.plays_daily else world.code
        return p.Join(code, self.name, self.token) if code and not self.is_shut_out else None

    def _move(self, state):
        """No wrong answer has the mark of a word, so a word in a frame always comes from the server."""
        rng, word = self._rng, self._world.ledger.word_on_show(self.link)
        if rng.random() < 0.5:
            return p.Guess(rng.choice(word if rng.random() < 0.5 else ascii_lowercase), state.turn.number)
        wrong = "".join(cell or rng.choice("qxw") for cell in state.round.cells).replace("zz", "zq")
        return p.Solve(word if rng.random() < 0.6 else wrong, state.round.number)

    def _misbehave(self, state):
        if self._rng.random() < 0.3:
            self._world.note("drops", self.name)
            return self.link.drop(noticed_in_ms=self._rng.choice([0, 0, 4_000]))
        tricks = [p.Leave(), p.Leave(), p.Start(), p.Skip(), p.Stop(), p.Pronounce(), p.Watch(True), p.GetReview()]
        as_owner = p.GetReport(challenge=self._world.code, token=self.token)
        return self._rng.choice([*tricks, p.Configure({"lives": 12}), p.GetReport(), p.GetStats(), as_owner])


class Owner(Actor):
    def __init__(self, world):
        super().__init__(world, SENDER)
        rng = world.rng
        self.settings = {name: rng.random() < 0.5 for name in ("lesson", "strict", "speak")}
        self.settings |= {"lives": rng.randint(1, 3), "order": rng.choice(["listed", "shuffled"]), "language": "en"}
        self.report = None

    def answered(self, command, answer):
        if type(answer) is p.ChallengeCreated:
            self._world.code = answer.code
        elif type(answer) is p.Report:
            self.report = answer

    def choose(self):
        world, rng = self._world, self._rng
        if not world.code:
            return p.CreateChallenge(SENDER, self.token, rng.choice(OWN_LISTS), days=1, settings=self.settings)
        mine = {"challenge": world.code, "token": self.token}
        if not world.is_stormy:
            return None
        if rng.random() < 0.5:
            return None
        if not (self.report and len(self.report.players) > 1) or rng.random() < 0.3:
            return p.GetReport(**mine)
        one, other = (player.id for player in rng.sample(self.report.players, 2))
        changes = [p.Merge(one, other, **mine), p.Rename(one, f"Name {rng.randrange(3)}", **mine)]
        changes += [p.Kick(one, **mine), p.Readmit(**mine), p.GetChallenges(self.token), p.Withdraw(**mine)]
        return rng.choices(changes, [6, 2, 1, 2, 1, 0.5])[0]
