"""A table's memory must be freed as it closes. The collector of cycles comes too seldom to a large heap."""

import asyncio
import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections

from combat.engine.registry import ruleset_named
from combat.engine.state import State, Unit
from combat.hexes.board import Board
from combat.projection.questions import AskAim, AskOffers, AskSuggestion
from combat.scenarios.scenario import read_scenario
from vtt.access.links import access_for
from vtt.formats.maps import read_map_file
from vtt.live import hubs, workers
from vtt.live.connection import Connection
from vtt.play.demos import open_table


async def _discard(message):
    pass


def _connection(path):
    _, kind, token, _ = path.split("/")
    return (access := access_for(kind, token)), Connection(access, _discard, None)


def _fights_in_memory():
    return [each for each in gc.get_objects() if type(each) in (State, Board, Unit)]


@pytest.fixture
def no_collector():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("game", ["swn", "lancer", "mecha"])
def test_closed_tables_leave_no_fight_behind(game, no_collector, monkeypatch):
    scenario = read_scenario(ruleset_named(game).demo, read_map_file)
    links = [open_table(str(number), scenario, afresh=False).links for number in range(2)]
    tables = [[_connection(each[role]) for role in ("GM", "Player")] for each in links]
    monkeypatch.setattr(hubs, "_IDLE_HUBS", 0)
    monkeypatch.setattr(hubs.HubRegistry, "start", lambda registry: None)
    registry, closed = hubs.HubRegistry(), weakref.WeakSet()

    async def play(seats):
        (access, gm), (_, player) = seats
        async with (
            registry.joined(gm, access.campaign, access.encounter) as hub,
            registry.joined(player, access.campaign, access.encounter),
        ):
            closed.add(hub)
            assert await hub.submit(gm.actor, "fog", {"do": "configure", "fog": "sight"}) is None
            await hub.ask(gm.actor, AskSuggestion())
            for unit in scenario.state.units:
                for reader in (gm.actor, player.actor):
                    offers = await hub.ask(reader, AskOffers(unit, override=reader.is_gm))
                    for offer in getattr(offers, "offers", ())[:2]:
                        await hub.ask(reader, AskAim(unit, offer.id, override=reader.is_gm, danger=True))
            for number in range(3):
                await hub.submit(gm.actor, str(number), {"do": "end_turn"})
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    gc.collect()
    before = _fights_in_memory()
    # The test's database in memory takes one thread at a time.
    with ThreadPoolExecutor(1) as thread:
        for pool in ("_lookups", "_commands", "_queries"):
            monkeypatch.setattr(workers, pool, thread)
        for seats in tables:
            asyncio.run(play(seats))
        thread.submit(connections.close_all)
    assert not closed
    assert len(_fights_in_memory()) == len(before)
