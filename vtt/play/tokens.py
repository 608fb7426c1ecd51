"""Which of a fight's units are the roster's, and keeping the characters among them up to date."""

import copy
import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import msgspec
from django.db.models import QuerySet
from msgspec.structs import replace

from combat.engine.commands import ROSTER, FollowRoster, RosterUpdate
from combat.engine.sheets.applying import comparable, summed, value_at
from combat.engine.sheets.changes import Change
from combat.engine.sheets.following import updated
from combat.engine.state import PARTY, State, Unit
from combat.models import Commit
from combat.service import CommitLog
from vtt.campaigns.models import Campaign, CampaignEncounter, RosterEntry, SheetEvent
from vtt.play.attached import attacher
from vtt.play.history import changes_to


class Tokens:
    """A fight beside its campaign's roster. `entries` holds each entry, binned or not, by its unit's id."""

    def __init__(self, fight: CampaignEncounter, commit_log: CommitLog | None = None) -> None:
        self.fight, self.game = fight, fight.campaign.ruleset
        self.commit_log = commit_log or CommitLog(fight.encounter_id)
        self._roster = {entry.source: entry for entry in fight.campaign.roster.all()}
        self.removed: dict[str, Unit[Any]] = {}
        self.entries = self._entries_in(self.state)

    @property
    def state(self) -> State[Any]:
        state = self.commit_log.head.state
        return replace(state, units=state.units | self.removed) if self.removed else state

    def with_the_removed(self) -> "Tokens":
        """For reading results: with the characters that the GM has taken off the map, as they were then.

        A fork that began without one finds it in the latest earlier fight of its series that removed it.
        """
        whole, present = copy.copy(self), self.entries.values()
        whole.removed = {}
        missing = {
            source
            for source, entry in self._roster.items()
            if entry.is_character and not entry.binned and entry not in present
        }
        series = self.fight.campaign.encounters.filter(series=self.fight.series, pk__lte=self.fight.pk)
        for fight in series.order_by("-pk") if missing else ():
            if known := {source for source in missing if _has_held(fight, source)}:
                missing -= known
                tokens = self if fight == self.fight else Tokens(fight)
                found = tokens._last_seen(known)
                whole.removed |= {each.id: each for each in found if each.id not in whole.state.units}
        whole.entries = self._entries_in(whole.state)
        return whole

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
        """A character who is added again comes from a roster that has changed, perhaps by this very fight."""
        if unit.baseline:
            return unit.baseline
        first, entry = self.commit_log.on_arrival(unit), self._roster.get(unit.source)
        began = first.baseline or comparable(self.game, self.game.after_fight(first.sheet))
        if entry is None or first.roster_revision is None or unit.roster_revision is None:
            return began
        carried = entry.history.filter(series=self.fight.series, revision__lte=first.roster_revision)
        if not first.baseline:
            began = summed(began, (each.reverse for each in reversed(self._changes_in(carried))))
        since = entry.history.filter(revision__gt=first.roster_revision, revision__lte=unit.roster_revision)
        return summed(began, self._changes_in(since.exclude(series=self.fight.series)))

    def edits_since_arrival(self, unit: Unit[Any], entry: RosterEntry) -> list[Change]:
        """All that has changed its sheet in the roster since then, but for this series' results."""
        return self._changes_in(self._events_unseen_by(self.commit_log.on_arrival(unit), entry))

    def caught_up(self, unit: Unit[Any], entry: RosterEntry | None, until: int | None = None) -> Unit[Any]:
        """As it would be, had it followed the roster up to that revision, or else all the way."""
        return (
            updated(self.game, unit, self._update(unit, entry, until))
            if entry and entry.is_character
            else unit
        )

    def follow(self) -> None:
        """Send the fight whatever it has missed of the roster's changes, and of those to attached abilities."""
        units = self.state.units
        behind = [
            self._update(units[key], entry)
            for key, entry in self.entries.items()
            if entry.is_character and not entry.binned and units[key].roster_revision != entry.revision
        ]
        behind += self._attachments_missed(self.state)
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

        As after an undo, it keeps the roster's changes that reached this fight. It is spared those that came later,
        but for those to its belongings, which are read and changed on its token while it is on the table.
        """
        units, entries = dict(state.units), self._entries_in(state)
        for key, unit in state.units.items():
            entry, latest = entries.get(key), self.state.units.get(key, unit)
            if self._has_results(unit, entry):
                unit = replace(unit, baseline=self.baseline(unit))
            if entry and entry.is_character:
                unit = self.caught_up(unit, entry, until=latest.roster_revision or 0)
            units[key] = unit
        for update in self._attachments_missed(replace(state, units=units)):
            units[update.unit] = updated(self.game, units[update.unit], update)
        return replace(state, units=units)

    def _attachments_missed(self, state: State[Any]) -> Iterator[RosterUpdate]:
        """By the units that do not get them through the roster. A fight that is over stays as it ended."""
        if state.phase == "ended":
            return
        with_attached, entries = attacher(self.fight.campaign), self._entries_in(state)
        for key, unit in state.units.items():
            entry = entries.get(key)
            if unit.roster_revision is not None or (entry and entry.is_character):
                continue
            sheet = with_attached(unit.sheet)
            if sheet is not unit.sheet and (changes := changes_to(self.fight.campaign, unit.sheet, sheet)):
                yield RosterUpdate(
                    unit=key,
                    seen=None,
                    revision=None,
                    name=unit.name,
                    picture=unit.picture,
                    changes=tuple(changes),
                    baseline=self.baseline(unit) if self._has_results(unit, entry) else None,
                )

    def _has_results(self, unit: Unit[Any], entry: RosterEntry | None) -> bool:
        return entry is not None or (unit.side == PARTY and self.came_with_the_party(unit))

    def _last_seen(self, sources: set[str]) -> Iterator[Unit[Any]]:
        """Each unit of these sources just before its latest removal, unless it is back."""
        sources = sources - {unit.source for unit in self.state.units.values()}
        commits = Commit.objects.filter(encounter=self.fight.encounter_id, command__contains='"remove_units"')
        for number in filter(None, commits.order_by("-number").values_list("number", flat=True)):
            if not sources:
                return
            before, after = (self.commit_log.moment(each).state.units for each in (number - 1, number))
            for key, unit in before.items():
                if unit.source in sources and key not in after:
                    sources.remove(unit.source)
                    yield replace(unit, aboard=None, baseline=self.baseline(unit))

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
        events = self._events_unseen_by(unit, entry)
        events = events.filter(revision__lte=entry.revision if until is None else until)
        changes = tuple(self._changes_in(events))
        if until is not None:
            later = entry.history.exclude(series=self.fight.series).filter(revision__gt=until)
            changes += tuple(each for each in self._changes_in(later) if _is_to_belongings(each, entry))
        return RosterUpdate(
            unit=unit.id,
            seen=unit.roster_revision,
            revision=entry.revision,
            name=entry.name[:80],
            picture=entry.picture,
            changes=changes,
            baseline=self.baseline(unit) if changes and not unit.baseline else None,
        )

    def _events_unseen_by(self, unit: Unit[Any], entry: RosterEntry) -> QuerySet[SheetEvent]:
        events = entry.history.exclude(series=self.fight.series)
        if unit.roster_revision is None:
            return events.filter(created__gte=self.fight.encounter.created)
        return events.filter(revision__gt=unit.roster_revision)

    def _changes_in(self, events: Iterable[SheetEvent]) -> list[Change]:
        return [change for event in events for change in event.changes(self.game)]

    def _send(self, updates: list[RosterUpdate]) -> None:
        """If this is refused, the units stay behind, and are caught up the next time."""
        self.commit_log.send(ROSTER, msgspec.to_builtins(FollowRoster(updates=tuple(updates))))


def _has_held(fight: CampaignEncounter, source: str) -> bool:
    """This spares reading old states for a character who never came."""
    encounter = fight.encounter
    return source in encounter.opening or encounter.commits.filter(change__contains=source).exists()


def _is_to_belongings(change: Change, entry: RosterEntry) -> bool:
    """Notes, gear, and counters that only keep count, such as credits."""
    if change.path[0] != "counters":
        return change.path[0] in ("notes", "gear")
    counter = value_at(entry.values, change.path[:2])
    return (
        isinstance(counter, dict)
        and counter.get("most", 0) is None
        and counter.get("counts", "pool") == "pool"
    )


def on_the_table(campaign: Campaign) -> Tokens | None:
    fight = campaign.encounters.filter(encounter=campaign.current_id or 0).first()
    return Tokens(fight) if fight else None
