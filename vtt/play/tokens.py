"""Which of a fight's units are the roster's, and keeping the characters among them up to date."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from combat.engine.commands import ROSTER, FollowRoster, RosterUpdate
from combat.engine.sheets.applying import comparable
from combat.engine.sheets.changes import Change
from combat.engine.sheets.following import updated
from combat.engine.state import PARTY, State, Unit
from combat.service import CommitLog
from vtt.campaigns.models import Campaign, CampaignEncounter, RosterEntry


class Tokens:
    """A fight beside its campaign's roster. `entries` holds each entry, binned or not, by its unit's id."""

    def __init__(self, fight: CampaignEncounter, commit_log: CommitLog | None = None) -> None:
        self.fight, self.game = fight, fight.campaign.ruleset
        self.commit_log = commit_log or CommitLog(fight.encounter_id)
        self._roster = {entry.source: entry for entry in fight.campaign.roster.all()}
        self.entries = self._entries_in(self.state)

    @property
    def state(self) -> State[Any]:
        return self.commit_log.head.state

    def unit_of(self, entry: RosterEntry) -> Unit[Any] | None:
        """A character's token. An opponent's copies are each their own."""
        ids = (key for key, each in self.entries.items() if each.pk == entry.pk and each.is_character)
        return self.state.units.get(next(ids, ""))

    def source_for(self, unit: Unit[Any]) -> str:
        """That of the entry which a unit from outside the roster becomes, the same in every fork."""
        return hashlib.blake2s(f"{self.fight.series} {unit.id}".encode(), digest_size=16).hexdigest()

    def came_with_the_party(self, unit: Unit[Any]) -> bool:
        """Whether it was there from the first, unlike a drone or a unit that the GM added."""
        earlier = self.fight.campaign.encounters.filter(series=self.fight.series, pk__lt=self.fight.pk)
        return bool(unit.baseline) if earlier.exists() else unit.id in self.commit_log.moment(0).state.units

    def baseline(self, unit: Unit[Any]) -> dict[str, Any]:
        if unit.baseline:
            return unit.baseline
        return comparable(self.game, self.game.after_fight(self.commit_log.on_arrival(unit).sheet))

    def caught_up(self, unit: Unit[Any], entry: RosterEntry | None, until: int | None = None) -> Unit[Any]:
        """As it would be, had it followed the roster up to that revision, or else all the way."""
        return (
            updated(self.game, unit, self._update(unit, entry, until))
            if entry and entry.is_character
            else unit
        )

    def follow(self) -> None:
        """Send the fight whatever it has missed of the roster's changes."""
        units = self.state.units
        behind = [
            self._update(units[key], entry)
            for key, entry in self.entries.items()
            if entry.is_character and not entry.binned and units[key].roster_revision != entry.revision
        ]
        if behind:
            self._send(behind)

    def follow_with(self, to_tokens: Mapping[RosterEntry, Sequence[Change]]) -> None:
        """For the latest changes to characters, when they were worked out from their tokens."""
        units = ((self.unit_of(entry), entry, changes) for entry, changes in to_tokens.items())
        self._send(
            [
                replace(self._update(unit, entry), to_token=tuple(changes))
                for unit, entry, changes in units
                if unit
            ]
        )

    def forked(self, state: State[Any]) -> State[Any]:
        """One of the fight's states, to open another of its series.

        As after an undo, it keeps the roster's changes that reached this fight. It is spared those that came later.
        """
        units, entries = dict(state.units), self._entries_in(state)
        for key, unit in state.units.items():
            entry, latest = entries.get(key), self.state.units.get(key, unit)
            if entry or (unit.side == PARTY and self.came_with_the_party(unit)):
                unit = replace(unit, baseline=self.baseline(unit))
            if entry and entry.is_character:
                unit = self.caught_up(unit, entry, until=latest.roster_revision or 0)
            units[key] = unit
        return replace(state, units=units)

    def _entries_in(self, state: State[Any]) -> dict[str, RosterEntry]:
        """Several copies of one opponent cannot all stand for its sheet, so none does."""
        copies = Counter(unit.source for unit in state.units.values())
        entries: dict[str, RosterEntry] = {}
        for key, unit in state.units.items():
            entry = self._roster.get(unit.source) or self._roster.get(self.source_for(unit))
            is_alone = entry and (entry.source != unit.source or copies[unit.source] == 1)
            if entry and (is_alone or (entry.is_character and entry not in entries.values())):
                entries[key] = entry
        return entries

    def _update(self, unit: Unit[Any], entry: RosterEntry, until: int | None = None) -> RosterUpdate:
        events = entry.history.exclude(series=self.fight.series)
        events = events.filter(revision__lte=entry.revision if until is None else until)
        if unit.roster_revision is None:
            events = events.filter(created__gte=self.fight.encounter.created)
        else:
            events = events.filter(revision__gt=unit.roster_revision)
        changes = tuple(change for event in events for change in event.changes(self.game))
        return RosterUpdate(
            unit=unit.id,
            seen=unit.roster_revision,
            revision=entry.revision,
            name=entry.name[:80],
            picture=entry.picture,
            changes=changes,
            baseline=self.baseline(unit) if changes and not unit.baseline else None,
        )

    def _send(self, updates: list[RosterUpdate]) -> None:
        """If this is refused, the units stay behind, and are caught up the next time."""
        self.commit_log.send(ROSTER, msgspec.to_builtins(FollowRoster(updates=tuple(updates))))


def on_the_table(campaign: Campaign) -> Tokens | None:
    fight = campaign.encounters.filter(encounter=campaign.current_id or 0).first()
    return Tokens(fight) if fight else None
