import json
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed

from combat.engine.commands import SharedCommand
from combat.service import RULES_FAILED
from tests.support.servers import Server
from tests.vtt.live.ambush import AMBUSH, settle


def wrapped(command):
    return f'{{"type": "command", "id": "x", "command": {command}}}'


CASES = {
    "empty": ("", None, "not valid JSON"),
    "prose": ("hello", None, "not valid JSON"),
    "binary": (b"\x00\xff", None, "not as binary"),
    "not an object": ("[1]", None, "Expected `object`"),
    "no type": ('{"id": "x"}', "x", "`type`"),
    "unknown type": ('{"type": "frame", "id": "x"}', "x", "frame"),
    "no id": ('{"type": "command", "command": {}}', None, "`id`"),
    "numeric id": ('{"type": "command", "id": 7, "command": {}}', None, "$.id"),
    "surrogate id": ('{"type": "command", "id": "\\ud800", "command": {}}', None, "not valid JSON"),
    "wordy ack": ('{"type": "ack", "number": "all"}', None, "$.number"),
    "cut short": (wrapped('{"do": '), "x", "not valid JSON"),
    "command as text": (wrapped('"end_turn"'), "x", "$.command"),
    "no verb": (wrapped("{}"), "x", '"do"'),
    "unknown verb": (wrapped('{"do": "fly"}'), "x", '"fly"'),
    "unknown field": (wrapped('{"do": "end_turn", "twice": true}'), "x", "twice"),
    "wrong type": (wrapped('{"do": "move", "unit": "ada", "path": "north"}'), "x", "path"),
    "NUL": (wrapped('{"do": "say", "text": "a\\u0000"}'), "x", "NUL"),
    "surrogate": (wrapped('{"do": "say", "text": "\\udc00"}'), "x", "not valid JSON"),
    "NaN": (wrapped('{"do": "place", "unit": "ada", "at": [NaN, 0]}'), "x", "not valid JSON"),
    "vast number": (wrapped(f'{{"do": "place", "unit": "ada", "at": [{10**30}, 0]}}'), "x", "too large"),
    "endless number": (wrapped(f'{{"do": "place", "at": {"9" * 5000}}}'), "x", "out of range"),
    "deep": (wrapped('{"a":' * 40 + "1" + "}" * 40), "x", "32 levels"),
    "bottomless": (wrapped("[" * 30_000), "x", "32 levels"),
    "long": (wrapped(json.dumps({"do": "say", "text": "a" * 2_000_000})), "x", "64 kB"),
    "scripted dice": (
        wrapped(
            '{"do": "attack", "unit": "ada", "weapon": "gun", "target": "raider", "dice": {"attack": [6]}}'
        ),
        "x",
        "The server rolls",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_it_is_refused_in_words_and_the_socket_stays_open(player, case):
    message, receipt_id, reason = CASES[case]
    before = player.view
    player.send(message.replace('"x"', f'"{case}"') if receipt_id else message)
    receipt = player.wait_for("receipt")
    assert receipt["id"] == (receipt_id and case)
    assert reason in receipt["refused"]
    settle(player)
    assert player.view == before


def test_a_malformed_question_gets_its_reply(player):
    assert "unit" in player.ask("offers", unit=7)["refused"]


def test_a_message_too_long_to_read_closes_that_socket_alone(gm, player):
    with suppress(ConnectionClosed):
        player.send("a" * 5 * 2**20)
    assert player.until_closed() in (1009, None)
    settle(gm)


VERBS = [kind.__struct_config__.tag for kind in SharedCommand.__args__] + ["move", "attack", "door", "ready"]
FIELDS = {kind.__struct_config__.tag: kind.__struct_fields__ for kind in SharedCommand.__args__}
ACTION_FIELDS = ("unit", "path", "weapon", "target", "aim", "beyond")
words = st.sampled_from(["ada", "raider", "lurker", "gun", "bomb", "move", "yes", "dazed", "1", "2d6", ""])
hexes = st.lists(st.integers(-7, 7) | st.integers(), min_size=2, max_size=2)
values = st.recursive(
    words
    | hexes
    | st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(st.characters(), max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=6,
)


def shaped(tag, name, fields):
    return st.fixed_dictionaries({tag: st.just(name)}, optional=dict.fromkeys(fields, words | values))


commands = st.one_of([shaped("do", verb, FIELDS.get(verb, ACTION_FIELDS)) for verb in VERBS])
questions = st.one_of([shaped("ask", ask, ("unit", "offer", "pick")) for ask in ("offers", "aim", "plan")])
messages = st.one_of(
    st.fixed_dictionaries({"type": st.just("command"), "id": st.uuids().map(str), "command": commands}),
    st.fixed_dictionaries({"type": st.just("question"), "id": st.just("q"), "question": questions}),
    st.fixed_dictionaries({"type": st.sampled_from(["ack", "older"]), "number": values, "before": values}),
    values,
).map(json.dumps)


@pytest.mark.parametrize("role", ["gm", "player"])
def test_no_message_crashes_anything(tmp_path, role):
    with Server(tmp_path, scenario=AMBUSH) as server, server.connect(role) as client:

        @settings(max_examples=300, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
        @given(messages | st.text() | st.binary())
        def survives(message):
            client.send(message)
            client.send({"type": "beat"})
            client.wait_for("beat")

        survives()
        assert sum('"receipt"' in text for text in client.heard) > 100
        assert not any(RULES_FAILED in text for text in client.heard), server.log
        assert server.log == ""
        with server.connect(role) as fresh:
            assert fresh.view == client.view
