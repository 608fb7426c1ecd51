"""docs/protocol.md and its schema, against a real server."""

import json
import re
import subprocess
import sys

from jsonschema import Draft202012Validator

from tests.support.servers import ROOT, environment
from tests.vtt.live.ambush import AMBUSH


def test_the_manual_s_bot_rolls_dice(open_campaign):
    example = re.search(
        r"```python\n(.*?)```", (ROOT / "docs/protocol.md").read_text(encoding="utf-8"), re.S
    )[1]
    server = open_campaign(scenario=AMBUSH)
    with server.connect("gm") as gm:
        for role, printed in {"player": "Accepted\n", "spectator": "Spectators can only watch.\n"}.items():
            bot = [sys.executable, "-c", example, server.links[role]]
            assert (
                subprocess.check_output(bot, env=environment(no_proxy="*"), text=True, timeout=60) == printed
            )
        gm.hear("rolls 2d6")


def test_real_messages_fit_the_published_schema(open_campaign):
    schema = Draft202012Validator(json.loads((ROOT / "docs/protocol.schema.json").read_bytes()))
    accepted = {"type": "command", "id": "1", "command": {"do": "end_turn"}}
    loaded = {"type": "command", "id": "2", "command": {"do": "end_turn", "dice": {}}}
    server = open_campaign(scenario=AMBUSH)
    with server.connect("gm") as gm:
        for message, is_valid in ((accepted, True), (loaded, False), ({"type": "ack"}, False)):
            gm.send(message)
            assert schema.is_valid(message) == is_valid == (gm.wait_for("receipt")["refused"] is None)
    public = [message for message in map(json.loads, gm.heard) if message["type"] in ("frame", "receipt")]
    assert [schema.is_valid(message) for message in public] == [True] * 5
