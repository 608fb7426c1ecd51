"""What the design promises of every game."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from combat.abilities.queries.sensing import shown_to
from combat.conformance.playing import RandomPlay, require
from combat.conformance.two_worlds import (
    PLAYER,
    SPECTATOR,
    questions_about,
    questions_before,
    require_different_for_gm,
    require_same_replies,
    require_same_views,
    seen,
)
from combat.engine.commands import GM
from combat.engine.log import Entry
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.state import PARTY, State
from combat.engine.storage import upgrades
from combat.engine.storage.encoding import (
    changed,
    decode_state,
    encode_change,
    encode_entries,
    encode_state,
    read_entries,
)
from combat.engine.storage.patches import Patch, diff, patched
from combat.projection.audiences import audience_of
from combat.projection.projecting import ViewCache, view_for
from combat.projection.questions import AskOffers
from combat.scenarios.scenario import Scenario

_SECRET = "lurker"


def frames_rebuild_views(scenario: Scenario, seed: int, commands: int) -> None:
    """An old view plus its frame equals a fresh view, for every audience, across undo and redo too."""
    play = RandomPlay(scenario, seed)
    audiences = [audience_of(actor) for actor in (GM, PLAYER, SPECTATOR)]
    views = {audience: view_for(scenario.ruleset, play.table.state, audience) for audience in audiences}
    held = {audience: _over_the_wire(view) for audience, view in views.items()}
    cache = {audience: ViewCache() for audience in audiences}
    for index, decision in play.decisions(commands):
        state = play.send(index, decision).state
        for audience in audiences:
            view = view_for(scenario.ruleset, state, audience, cache[audience])
            patch = msgspec.convert(_over_the_wire(diff(views[audience], view)), Patch)
            views[audience], held[audience] = view, patched(held[audience], patch)
            fresh = _over_the_wire(view_for(scenario.ruleset, state, audience))
            require(held[audience] == fresh, f"{audience} has drifted after {decision.command}.")
    play.require_action()


def secrets_leave_no_trace(scenario: Scenario, seed: int, commands: int) -> None:
    """Two worlds that differ in a hidden unit and the GM's notes look the same until an area finds the unit."""
    plays = plain, secretive = RandomPlay(scenario, seed), RandomPlay(_with_secrets(scenario), seed)
    require_different_for_gm(plays)
    for index, decision in plain.decisions(commands):
        require_same_replies(plays, "a secret", questions_about(_SECRET) + questions_before(decision))
        probe = decision._replace(actor=PLAYER, command=decision.command | {"target": _SECRET})
        refusals = [
            play.attempt(index, probe) if "target" in decision.command else None
            for play in (plain, secretive)
        ]
        if any(refusal is not None and not isinstance(refusal, Refusal) for refusal in refusals):
            # The action has no use for a target, so it was accepted: take it out again.
            for play in (plain, secretive):
                play.table.commits.pop()
        else:
            require(str(refusals[0]) == str(refusals[1]), f"Refusing {probe.command} gives a secret away.")

        hidden_unit = secretive.table.scene.hexes(secretive.table.state.units[_SECRET])
        plain.send(index, decision)
        entries = secretive.send(index, decision).entries
        if any(not set(entry.area).isdisjoint(hidden_unit) for entry in entries):
            # Its rolls shift everyone else's from here on. It must still go unmentioned.
            require(
                _SECRET.encode() not in seen(secretive, PLAYER).lower(), "An area gives a hidden unit away."
            )
            secretive.table.commits = [
                commit._replace(state=_hiding(commit.state, secretive.table.commits[0].state))
                for commit in plain.table.commits
            ]
            continue
        require_same_views(plays, "a secret", decision.command)
    plain.require_action()


def abilities_are_secret_until_they_act(plain: Scenario, armed: Scenario, seed: int, commands: int) -> int:
    """Two worlds that differ in an enemy's abilities look the same until one acts. Returns the commands till then.

    It has acted when the GM's own log or prompt differs, or a command is legal in only one of the worlds.
    A sheet that has been scanned, or that an ability shows, has no secrets either.
    """
    plays = RandomPlay(plain, seed), RandomPlay(armed, seed)
    require_different_for_gm(plays)
    for index, decision in plays[0].decisions(commands):
        truths = [(play.table.commits[-1].entries, play.table.state.prompt) for play in plays]
        if truths[0] != truths[1] or _is_a_sheet_open(plays[1].table.scene):
            return index
        require_same_views(plays, "an ability", f"Command {index}")
        require_same_replies(plays, "an ability", map(AskOffers, plays[0].table.state.units))
        if decision.actor.role == "player":
            require_same_replies(plays, "an ability", questions_before(decision))
        plays[0].send(index, decision)
        if isinstance(plays[1].attempt(index, decision), Refusal):
            require(decision.actor.is_gm, f"Refusing {decision.command} gives an ability away.")
            return index
    return commands


def reloading_changes_nothing(scenario: Scenario, seed: int, commands: int) -> None:
    """Saving and loading after every command, at prompts too, whole or as a change."""
    ruleset = scenario.ruleset
    steady, reloaded = RandomPlay(scenario, seed), RandomPlay(scenario, seed)
    for index, decision in steady.decisions(commands):
        before = reloaded.table.state
        expected, outcome = steady.send(index, decision), reloaded.send(index, decision)
        require(outcome == expected, f"After a reload, {decision.command} ends differently.")
        entries = read_entries(ruleset, encode_entries(outcome.entries), upgrades.FORMAT)
        require(entries == outcome.entries, "The log does not load.")
        change = msgspec.json.decode(encode_change(before, outcome.state), type=Patch)
        loaded = decode_state(ruleset, encode_state(outcome.state))
        for state in (loaded, changed(ruleset, before, change)):
            same = state == outcome.state and list(state.units) == list(outcome.state.units)
            require(same, f"What {decision.command} changed does not load as it was.")
        reloaded.table.commits[-1] = outcome._replace(state=loaded)
    steady.require_action()


def offers_are_honoured(scenario: Scenario, seed: int, commands: int) -> None:
    """Every offered action is accepted, and with nothing hidden the roll uses the preview's modifiers."""
    sides = tuple({unit.side for unit in scenario.state.units.values()})
    in_the_open = replace(
        scenario.state,
        settings=replace(scenario.state.settings, fog="off"),
        events=(),
        units={
            key: replace(unit, scanned_by=sides)
            for key, unit in scenario.state.units.items()
            if not unit.hidden
        },
    )
    play = RandomPlay(scenario._replace(state=in_the_open), seed)
    compared = 0
    for index, decision in play.decisions(commands):
        entries = play.send(index, decision).entries
        previewed = (
            {(odds.attacker, odds.target, odds.weapon): odds for odds in decision.plan.attacks}
            if decision.plan
            else {}
        )
        for odds in (entry.attack.odds for entry in _before_consequences(entries) if entry.attack):
            if promised := previewed.pop((odds.attacker, odds.target, odds.weapon), None):
                compared += 1
                require(promised.modifiers == odds.modifiers, f"{promised} was previewed, but {odds} rolled.")
                require(
                    promised.chance in (None, odds.chance), f"{promised} was previewed, but {odds} rolled."
                )
    require(compared, "No previewed attack was rolled, so the play proves nothing.")


def _is_a_sheet_open(scene: Scene[Any]) -> bool:
    return any(unit.scanned_by or shown_to(scene, PARTY, unit) for unit in scene.state.units.values())


def _before_consequences(entries: Sequence[Entry]) -> Sequence[Entry]:
    """Up to the first harm or reaction, after which a target may rightly be easier or harder to hit than it was."""
    first = next(
        (index for index, entry in enumerate(entries) if entry.harm or entry.ability or entry.kind == "harm"),
        len(entries),
    )
    return entries[: first + 1]


def _with_secrets(scenario: Scenario) -> Scenario:
    """Add a hidden copy of an enemy right beside a player's unit, where it would be most in the way."""
    state = scenario.state
    enemy = next(unit for unit in state.units.values() if unit.side != PARTY)
    ally = next(unit for unit in state.units.values() if unit.side == PARTY)
    at = min((near for near in ally.at.neighbours() if near in state.board.cells), key=enemy.at.distance)
    hidden_unit = replace(enemy, id=_SECRET, name=_SECRET.title(), at=at, hidden=True, arrives=None)
    units = {
        _SECRET: hidden_unit,
        **state.units,
        enemy.id: replace(enemy, secret_name=_SECRET, notes=_SECRET),
    }
    return scenario._replace(
        state=replace(state, units=units, settings=replace(state.settings, notes=_SECRET))
    )


def _hiding(state: State[Any], secretive: State[Any]) -> State[Any]:
    return replace(state, units={_SECRET: secretive.units[_SECRET], **state.units})


def _over_the_wire(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))
