"""A later release removes a stored field with one small function, and all that was stored before still opens."""

import json
import os
from types import SimpleNamespace

import msgspec
import pytest
from django.urls import reverse
from msgspec import inspect

from combat.engine import registry
from combat.engine.commands import GM
from combat.engine.refusals import checked, refusal_of
from combat.engine.state import Memory, State
from combat.engine.storage import upgrades
from combat.engine.storage.encoding import encode_entries, encode_state, read_entries, read_state
from combat.engine.storage.upgrades import TooNew, Upgrade
from combat.hexes.board import Board, Cell
from combat.hexes.coords import ORIGIN
from combat.models import Commit
from combat.scenarios.errors import BadInput
from combat.service import SNAPSHOT_EVERY, CommitLog
from tests.support.archives import archive_of, brought_in
from tests.support.campaigns import (
    direct,
    draft_of,
    form_of,
    new_campaign,
    opened_form,
    signed_in,
    with_sheet,
)
from tests.support.fights import as_json, scenario
from tests.support.jobs import run_jobs
from tests.support.servers import ROOT, Client, Server, hexfront_after, with_games
from tests.support.skirmish.releases import RELEASES, Second
from tests.vtt.formats.mapfiles import read_one, zipped
from tests.vtt.imports.test_archive import members
from vtt.campaigns.models import Campaign, RosterEntry
from vtt.formats.archive import contents
from vtt.maps.models import Map
from vtt.play import encounters, lobby, roster
from vtt.replays.stored import stored_replay
from vtt.simulations import work as simulations


@pytest.fixture
def install(monkeypatch):
    """Makes this process the release that stores the given format."""

    def forget():
        registry.ruleset_named.cache_clear()
        registry._names.cache_clear()

    def install(number, ruleset=None):
        class Games(dict):
            names = ("skirmish",)

        games = Games(skirmish=SimpleNamespace(load=lambda: ruleset or RELEASES[number]))
        monkeypatch.setattr(registry, "entry_points", lambda group: games)
        monkeypatch.setattr(upgrades, "FORMAT", number)
        for model in (Campaign, RosterEntry, Map):
            field = model._meta.get_field("format")
            monkeypatch.setattr(field, "default", number)
            monkeypatch.setattr(field, "_get_default", lambda: number)
        forget()

    yield install
    forget()


@pytest.fixture
def fight(db, install):
    """Played in the first release, past a snapshot, and stopped at a prompt."""
    install(1)
    campaign = new_campaign("skirmish")
    campaign.revise(None, house_rules={"to_hit": 5, "luck": False})
    roster.enrol(campaign, "character", "Ada", {"hp": 9, "luck": 4})
    lobby.open_lobby(campaign)
    fight = encounters.put_on_table(draft_of(campaign))
    direct(fight, "edit_unit", unit="raider", sheet={"guard": True})
    direct(fight, "place", unit="ada", at=[3, 4])
    direct(fight, "start_combat")
    end_turns(fight, SNAPSHOT_EVERY)
    direct(fight, "move", unit="ada", path=[[2, 4], [1, 4]], override=True)
    assert encounters.state_of(fight).prompt
    return fight


def end_turns(fight, count):
    for _ in range(count):
        direct(fight, "end_turn")


def history_of(fight):
    """Each state as JSON, without the fields that come and go. Snapshots and changes must agree on it."""
    log = CommitLog(fight.encounter_id)
    moments = [log.moment(number) for number in range(log.head.number + 1)]
    assert [each.state for each in log.moments_after(moments[0])] == [each.state for each in moments[1:]]
    states = [as_json({"state": each.state, "log": each.entries}) for each in moments]
    for state in (each["state"] for each in states):
        for value in (state["house_rules"], *(unit["sheet"] for unit in state["units"].values())):
            value.pop("luck", None)
            value.pop("charms", None)
    return states


def undo_all(fight):
    while encounters.state_of(fight).undo:
        direct(fight, "undo")
    return encounters.state_of(fight)


def test_without_an_upgrade_a_removed_field_stops_the_fight_from_loading(fight, install):
    class Careless(Second):
        _upgrades = {}  # noqa: RUF012

    install(2, Careless())
    with pytest.raises(msgspec.ValidationError, match="luck"):
        CommitLog(fight.encounter_id)


def test_a_fight_loads_plays_on_replays_and_undoes_through_two_removals(fight, install):
    stored = list(Commit.objects.order_by("pk").values())
    for number in (2, 3):
        before = history_of(fight)
        install(number)
        assert history_of(fight) == before
        state = encounters.state_of(fight)
        assert type(state.units["ada"].sheet) is RELEASES[number].sheet_type
        assert state.house_rules.to_hit == 5
        if state.prompt:
            direct(fight, "answer", choice="no")
            assert encounters.state_of(fight).units["ada"].at == (1, 4)
        end_turns(fight, SNAPSHOT_EVERY + 1)
    commits = fight.encounter.commits
    assert list(commits.exclude(snapshot="").order_by("number").values_list("format", flat=True)) == [1, 2, 3]
    assert len(stored_replay(fight.encounter, GM).steps) == commits.count()
    assert undo_all(fight).units == CommitLog(fight.encounter_id).moment(0).state.units
    assert list(Commit.objects.order_by("pk").values()[: len(stored)]) == stored


def test_reading_an_old_fight_keeps_the_objects_that_a_commit_leaves_alone(fight, install):
    """Sight and views are cached on them, so a replay of an old fight would otherwise be many times slower."""
    install(2)
    log = CommitLog(fight.encounter_id)
    before = log.moment(1)
    after = next(log.moments_after(before)).state
    assert after.board is before.state.board
    assert after.units["raider"] is before.state.units["raider"]
    assert after.units["ada"].at != before.state.units["ada"].at


def test_a_roster_and_house_rules_open_and_are_saved_in_the_new_format(fight, install):
    install(2)
    campaign, entry = Campaign.objects.get(), RosterEntry.objects.get()
    assert (entry.values["hp"], "luck" in entry.values, campaign.rules.to_hit) == (9, False, 5)
    spoken = campaign.lobby.commits.count()
    lobby.refresh(campaign)
    assert campaign.lobby.commits.count() == spoken

    gm, settings = signed_in(campaign.owner), reverse("settings", args=[campaign.pk])
    gm.post(form_of(entry), with_sheet(opened_form(gm, form_of(entry)), hp=7))
    gm.post(settings, with_sheet(opened_form(gm, settings), "house_rules", to_hit=3))
    campaign, entry = Campaign.objects.get(), RosterEntry.objects.get()
    assert (entry.format, entry.values["hp"], campaign.format, campaign.rules.to_hit) == (2, 7, 2, 3)
    again = encounters.put_on_table(campaign.encounters.get(is_draft=True))
    assert encounters.state_of(again).units["ada"].sheet.hp == 7


def test_a_simulation_that_was_waiting_runs(fight, install):
    draft = fight.campaign.encounters.get(is_draft=True)
    job = simulations.start(draft, encounters.as_it_would_start(draft), runs=1, seed=1)
    install(2)
    run_jobs()
    job.refresh_from_db()
    assert job.result_as(simulations.SimulationResults).summary.runs == 1


def test_an_archive_with_two_formats_in_it_opens_in_a_third(fight, install, monkeypatch):
    install(2)
    direct(fight, "answer", choice="no")
    end_turns(fight, SNAPSHOT_EVERY)
    history, archive = history_of(fight), archive_of(fight.campaign)

    install(3)
    monkeypatch.setattr(contents, "FORMAT", 2)
    monkeypatch.setattr(contents, "UPGRADES", {2: {"roster": lambda row: row.update(notes="Upgraded")}})
    campaign = brought_in(signed_in(fight.campaign.owner), archive)
    copy, entry = campaign.encounters.get(is_draft=False), campaign.roster.get()
    assert history_of(copy) == history
    assert (entry.values["hp"], entry.notes, campaign.rules.to_hit) == (9, "Upgraded", 5)
    assert undo_all(copy).phase == "setup"


def test_a_commit_from_a_later_release_is_refused_by_name(fight, install):
    install(2)
    direct(fight, "answer", choice="no")
    install(1)
    with pytest.raises(TooNew, match="format 2, and this Hexfront reads up to 1"):
        CommitLog(fight.encounter_id)


def test_each_part_of_an_upgrade_reaches_what_it_names(db, install, monkeypatch):
    table = scenario(". A B", B={"sheet": {"guard": True}})
    table.do("place", "A", at=[0, 0])
    table.do("move", "A", path=[[1, 0]])
    movable = table.state.take_back
    table.do("move", "A", path=[[0, 0]])
    table.do("set_edge", at=[2, 0], direction=0, kind="wall")
    memory = Memory(stale_cells=((ORIGIN, Cell()),), stale_edges=table.state.board.edges)
    stored = encode_state(
        msgspec.structs.replace(table.state, take_back=movable, memories={"players": memory})
    )
    install(1)
    kept = Map.objects.add(new_campaign("skirmish"), "Field", Board().with_cells({ORIGIN: Cell()}))

    upgrade = Upgrade(
        state=lambda state: state.update(name="Upgraded"),
        board=lambda board: board.update(theme="snow"),
        cell=lambda cell: cell.update(terrain="road"),
        edge=lambda edge: edge.update(kind="door"),
        house_rules=lambda rules: rules.update(to_hit=6),
        unit=lambda unit: unit.update(notes=f"hp {unit['sheet']['hp']}"),
        sheet=lambda sheet: sheet.update(hp=sheet["hp"] * 10),
        step=lambda step: step.update(unit="upgraded"),
        entry=lambda entry: entry.update(tone="danger"),
    )
    monkeypatch.setattr(upgrades, "UPGRADES", {2: upgrade})
    install(2, table.ruleset)
    state = read_state(table.ruleset, stored, 1).state
    assert (state.name, state.board.theme, state.house_rules.to_hit) == ("Upgraded", "snow", 6)
    units = [*state.units.values(), state.take_back.unit]
    assert [(unit.notes, unit.sheet.hp) for unit in units] == [("hp 3", 30)] * 3
    assert [step.unit for step in state.stack] == ["upgraded"] * 2
    assert read_entries(table.ruleset, encode_entries(table.commits[1].entries), 1)[0].tone == "danger"
    memory = state.memories["players"]
    cells = [state.board.cells[ORIGIN], memory.stale_cells[0][1], kept.board.cells[ORIGIN]]
    assert [cell.terrain for cell in cells] == ["road"] * 3
    assert [edge.kind for edge in (*state.board.edges, *memory.stale_edges)] == ["door"] * 2
    assert kept.board.theme == "snow"


def filled_defaults(kind, seen):
    """The fields within a type whose default is an object that an empty one does not stand for.

    A struct that omits its defaults is always stored whole, so no change lies within its own fields.
    """
    if isinstance(kind, inspect.StructType) and kind.cls not in seen:
        seen.add(kind.cls)
        for field in kind.fields:
            default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
            is_object = isinstance(default, dict | msgspec.Struct)
            if is_object and refusal_of(lambda: checked({}, type(default))) is None:  # noqa: B023
                is_object = default != type(default)()
            if is_object and not kind.cls.__struct_config__.omit_defaults:
                yield f"{kind.cls.__name__}.{field.name}"
            yield from filled_defaults(field.type, seen)
    for part in ("type", "item_type", "value_type"):
        if isinstance(inner := getattr(kind, part, None), inspect.Type):
            yield from filled_defaults(inner, seen)
    for inner in getattr(kind, "types", ()):
        yield from filled_defaults(inner, seen)


def test_no_new_field_has_a_default_that_an_old_history_would_lose():
    """A change within a field that the opening lacks starts from an empty object. See docs/storage.md."""
    games = registry.installed().values()
    kinds = [kind for game in games for kind in (State[game.sheet_type], game.house_rules_type)]
    found = {name for kind in kinds for name in filled_defaults(inspect.type_info(kind), set())}
    assert found == set()

    fields = [("empty", Cell, Cell()), ("filled", Cell, Cell("road"))]
    careless = inspect.type_info(tuple[msgspec.defstruct("Later", fields), ...])
    assert list(filled_defaults(careless, set())) == ["Later.filled"]


def test_an_archive_in_a_format_that_never_was_is_refused(fight):
    files = members(archive_of(fight.campaign))
    files[contents.MANIFEST] = json.dumps(
        json.loads(files[contents.MANIFEST]) | {"format": -(10**12)}
    ).encode()
    with pytest.raises(BadInput, match="format"):
        read_one({"campaign.zip": zipped(files)})


def release(number):
    return hexfront_after(f"from combat.engine.storage import upgrades; upgrades.FORMAT = {number}")


def test_a_backup_is_restored_and_played_on_by_a_later_release(tmp_path):
    units = [
        {"id": "ada", "side": "players", "at": [0, 0], "sheet": {"luck": 4}},
        {"id": "foe", "at": [3, 0]},
    ]
    first = with_games(tmp_path / "first", skirmish="tests.support.skirmish.releases:FIRST")
    fight = {"ruleset": "skirmish", "turns": ["ada", "foe"], "units": units}
    with (
        Server(tmp_path / "old", scenario=fight, env=first, program=release(1)) as old,
        old.connect("gm") as gm,
    ):
        assert [gm.command("end_turn") for _ in range(3)] == [None] * 3
        assert gm.ask("sheet", unit="ada")["sheet"]["luck"] == 6
        backup = old.manage("backup").stdout.strip()

    second = with_games(tmp_path / "second", skirmish="tests.support.skirmish.releases:SECOND")
    second["PYTHONPATH"] += f"{os.pathsep}{ROOT}"
    new = Server(tmp_path / "new", env=second, program=release(2))
    assert new.manage("restore", backup).returncode == 0
    with new, Client(old.link("gm").replace(old.url, new.url)) as gm:
        assert "luck" not in json.dumps(gm.ask("sheet", unit="ada"))
        assert gm.command("end_turn") is None
        assert gm.ask("sheet", unit="ada")["sheet"]["charms"] == {"round 3": 1}
        assert [gm.command("undo") for _ in range(4)] == [None] * 4
        assert (gm.view["turn"]["round"], gm.view["turn"]["active"]) == (1, "ada")
    assert "Traceback" not in new.log
