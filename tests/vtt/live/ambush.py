"""The fight that the server's tests play. Ada moves first, and leaving the raider's side opens a prompt."""

import uuid

AMBUSH = {
    "name": "Ambush",
    "ruleset": "skirmish",
    "turns": ["ada", "raider", "lurker"],
    "notes": "The password is swordfish",
    "map": {"radius": 6},
    "units": [
        {"id": "ada", "name": "Ada", "side": "players", "at": [0, 0]},
        {"id": "raider", "name": "Raider", "at": [1, 0], "sheet": {"guard": True}},
        {"id": "lurker", "name": "Lurking Horror", "at": [3, 2], "hidden": True, "notes": "Fears swordfish"},
    ],
}


def hit_points(client, unit="ada"):
    return client.view["units"][unit]["card"]["meters"][0]["value"]


def heal(client, **options):
    """A command that leaves a count: Ada gains one hit point each time that it is applied."""
    return client.command("damage", units=["ada"], amount="1", heal=True, **options)


def settle(speaker, *clients):
    """Wait until these clients have everything that was stored so far."""
    mark = uuid.uuid4().hex
    assert speaker.command("say", text=mark) is None
    for client in clients:
        client.hear(mark)
