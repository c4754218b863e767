from client.app.join import _describe
from shared.protocol import RoomRow


def test_a_room_whose_host_is_not_named_is_nobodys():
    assert _describe(RoomRow("KQXP", "lobby", 2, 2, "Ann")) == "KQXP  Ann's room, 2 players, waiting"
    assert _describe(RoomRow("KQXP", "lobby", 2, 2, has_password=True)) == "KQXP  2 players, waiting, password"
