"""A guest needs no room to be open: a challenge's code is enough."""

from tests.client.ssh.test_gateway import KEY, door  # noqa: F401


async def test_a_guest_plays_a_word_over_two_visits_and_sends_one_back(door):  # noqa: F811
    ann = door.ann
    code = ann.do("leave") and ann.do("challenge", name="Ann", token=ann.token, words=["otter"])["code"]
    bob = await door.visit(code, [KEY], term="dumb")
    await bob.sees("name")
    await bob.enter("Bob", then="From Ann")
    await bob.enter("x", then="Missed: x")
    await bob.enter("/quit", then="Goodbye")
    bob = await door.visit(code, [KEY])
    await bob.sees("From Ann")
    await bob.enter("/solve otter", then="Words found: 1 of 1")
    await bob.enter("/send badger: digs", then="hangman join")
    [played] = ann.do("report", challenge=code, token=ann.token)["players"]
    assert (played["name"], played["found"], played["misses"]) == ("Bob", 1, 1)
