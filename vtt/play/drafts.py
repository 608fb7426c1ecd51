"""A prepared encounter stores only where each character stands. Their sheets are looked up whenever it is read."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from combat.dice.rolling import RandomDice
from combat.engine.commands import AddUnits, EditUnit, NewUnit
from combat.engine.refusals import Refusal
from combat.engine.resolve import resolve
from combat.engine.scene import Scene
from combat.engine.state import PARTY, Preparation, State, Unit
from combat.hexes.board import Board
from combat.hexes.coords import Hex
from vtt.campaigns.models import Campaign, RosterEntry
from vtt.play.attached import attacher
from vtt.play.history import sheet_of

_DEPLOYMENT_HEXES = 19


class PartyLookup:
    """Fills in a draft's references to the party, and takes them out again. `enrolled` is the draft's."""

    def __init__(self, campaign: Campaign, enrolled: int = 0) -> None:
        self._campaign, self._enrolled = campaign, enrolled
        self._game = campaign.ruleset
        self._blank = self._game.read_sheet({})
        self._sheets: dict[str, tuple[int, Any]] = {}

    def filled_in(self, stored: State[Any]) -> State[Any]:
        """The party as it is today: without the deleted and the dead, and with any who have joined since.

        The other units get the abilities that are attached to their items today.
        """
        entries = self._campaign.roster.filter(part=RosterEntry.Part.CHARACTER).select_related("seat")
        known = {entry.source: entry for entry in entries.defer("sheet", "uploaded")}
        living = {key: entry for key, entry in known.items() if not entry.binned and not self._is_dead(entry)}
        absent, with_attached = dict(living), attacher(self._campaign)
        units = {}
        for key, unit in self._with_namesakes_replaced(stored, known).items():
            if entry := absent.pop(unit.source, None):
                units[key] = self._as_today(unit, entry)
            elif unit.roster_revision is None and unit.source not in known:
                units[key] = unit
            elif unit.roster_revision is None and unit.side != PARTY and unit.source in living:
                # Another copy of an opponent who has since joined the party.
                units[key] = replace(unit, source="")
        for key, unit in units.items():
            if unit.roster_revision is None and (sheet := with_attached(unit.sheet)) is not unit.sheet:
                units[key] = replace(unit, sheet=sheet)
        units = {
            key: unit if unit.aboard in (None, *units) else replace(unit, aboard=None)
            for key, unit in units.items()
        }
        draft = stored.draft or Preparation()
        left_out = [
            key for key, entry in absent.items() if key in draft.left_out or entry.pk <= self._enrolled
        ]
        left_out += [key for key in draft.left_out if key in known and key not in living]
        state = replace(stored, units=units, draft=replace(draft, left_out=tuple(left_out)))
        newcomers = [entry for key, entry in absent.items() if key not in left_out]
        return self._with_crews(self._with_newcomers(state, newcomers), [*living.values()], newcomers)

    def to_store(self, before: State[Any], after: State[Any]) -> State[Any]:
        """Raises a `Refusal` for a change to a character that only the roster could keep."""
        characters = [unit for unit in after.units.values() if unit.roster_revision is not None]
        for unit in characters:
            earlier = before.units.get(unit.id)
            if self._game._is_dead(unit.sheet) and not earlier:
                raise Refusal("dead", f"{unit.name} is dead. Bring them back to life in the roster first.")
            if (
                earlier
                and _from_the_roster(earlier) != _from_the_roster(unit)
                and not self._is_as_today(unit)
            ):
                raise Refusal(
                    "roster_only",
                    f"{earlier.name} comes as the roster has them. Change them there, or once this is on the table.",
                )
        draft, present = after.draft or Preparation(), {unit.source for unit in characters}
        gone = [unit.source for unit in before.units.values() if unit.roster_revision is not None]
        left_out = tuple(
            source for source in dict.fromkeys((*draft.left_out, *gone)) if source not in present
        )
        return self.references(replace(after, draft=replace(draft, left_out=left_out)))

    def references(self, state: State[Any]) -> State[Any]:
        emptied = {"name": "Character", "picture": "", "sheet": self._blank, "controller": None}
        units = {
            key: replace(unit, baseline=None)
            if unit.roster_revision is None
            else replace(unit, **emptied, secret_name="", notes="", roster_revision=0, baseline=None)
            for key, unit in state.units.items()
        }
        return replace(state, units=units)

    def _sheet(self, entry: RosterEntry) -> Any:
        if self._sheets.get(entry.source, (None,))[0] != entry.revision:
            self._sheets[entry.source] = entry.revision, sheet_of(entry)
        return self._sheets[entry.source][1]

    def _is_dead(self, entry: RosterEntry) -> bool:
        return self._game._is_dead(self._sheet(entry))

    def _as_today(self, unit: Unit[Any], entry: RosterEntry) -> Unit[Any]:
        return replace(
            unit,
            name=entry.name[:80],
            picture=entry.picture,
            sheet=self._sheet(entry),
            controller=entry.seat.key if entry.seat else None,
            secret_name=entry.secret_name,
            notes=entry.notes,
            roster_revision=entry.revision,
        )

    def _is_as_today(self, unit: Unit[Any]) -> bool:
        """An undo looks the party up again, and may find it changed."""
        entry = self._campaign.characters.filter(source=unit.source).first()
        return entry is not None and _from_the_roster(self._as_today(unit, entry)) == _from_the_roster(unit)

    def _with_namesakes_replaced(
        self, state: State[Any], known: dict[str, RosterEntry]
    ) -> dict[str, Unit[Any]]:
        """A party unit that came with a file or a sample stands in for the character of its name, once there is one."""
        present = {unit.source for unit in state.units.values()}
        absent = {entry.name: key for key, entry in known.items() if key not in present and not entry.binned}
        stand_ins = [
            unit
            for unit in state.units.values()
            if unit.side == PARTY
            and unit.roster_revision is None
            and unit.source not in known
            and unit.name in absent
        ]
        if stand_ins:
            opponents = set(self._campaign.roster.values_list("source", flat=True))
            stand_ins = [unit for unit in stand_ins if unit.source not in opponents]
        return state.units | {
            unit.id: replace(unit, source=absent.pop(unit.name)) for unit in stand_ins if unit.name in absent
        }

    def _with_newcomers(self, state: State[Any], newcomers: Sequence[RosterEntry]) -> State[Any]:
        """A character for whom a tiny map has no room is left for the GM to place."""
        if not newcomers:
            return state
        zones = [zone for zone in state.zones if zone.kind == "deployment" and zone.side == PARTY]
        hexes = state.board.cells
        places = (
            [at for zone in zones for at in zone.hexes if at in hexes]
            or [unit.at for unit in state.units.values() if unit.side == PARTY]
            or [*default_deployment(state.board)]
        )
        middle = Hex(sum(at.q for at in hexes) // len(hexes), sum(at.r for at in hexes) // len(hexes))
        for entry in newcomers:
            scene = Scene(self._game, state)
            at = next((at for at in places if not scene.occupant(at)), places[0])
            facing = 0 if at == middle else at.directions_to(middle)[0]
            unit = msgspec.convert(entry.as_unit() | {"at": at, "facing": facing}, NewUnit)
            outcome = resolve(self._game, state, AddUnits(units=(unit,)), RandomDice())
            if not isinstance(outcome, Refusal):
                *_, added = outcome.state.units.values()
                state = replace(
                    outcome.state, units=outcome.state.units | {added.id: self._as_today(added, entry)}
                )
        return state

    def _with_crews(
        self, state: State[Any], party: Sequence[RosterEntry], newcomers: Sequence[RosterEntry]
    ) -> State[Any]:
        """When a character or their usual machine joins, they start aboard it if it is empty."""
        by_source = {unit.source: unit.id for unit in state.units.values()}
        ids, new = {entry.pk: by_source.get(entry.source) for entry in party}, {each.pk for each in newcomers}
        for entry in party:
            pilot, machine = ids[entry.pk], ids.get(entry.machine_id or 0)
            if not (pilot and machine) or new.isdisjoint((entry.pk, entry.machine_id)):
                continue
            if state.units[pilot].aboard is None and all(
                each.aboard != machine for each in state.units.values()
            ):
                outcome = resolve(self._game, state, EditUnit(unit=pilot, aboard=machine), RandomDice())
                state = state if isinstance(outcome, Refusal) else outcome.state
        return state


def default_deployment(board: Board) -> tuple[Hex, ...]:
    """Open ground near the middle of the left-hand edge."""
    ground = [at for at, cell in board.cells.items() if cell.terrain in ("clear", "road")] or [*board.cells]
    places = {
        at: (at.q, 2 * at.r + at.q) if board.orientation == "flat" else (2 * at.q + at.r, at.r)
        for at in ground
    }
    level = sum(y for _, y in places.values()) / len(places)
    edge = min(ground, key=lambda at: places[at][0] + 2 * abs(places[at][1] - level))
    return tuple(sorted(ground, key=edge.distance)[:_DEPLOYMENT_HEXES])


def _from_the_roster(unit: Unit[Any]) -> tuple[object, ...]:
    return unit.name, unit.picture, unit.sheet, unit.controller, unit.secret_name, unit.notes
