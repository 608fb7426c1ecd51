"""Fights, forks, undo, edits, rests, deletion, the bin and archives in any order, against a model of two numbers.

Money has no bounds, so for it the model is plain arithmetic: the roster has its edits, and for each series of
fights what one of them spent. Health also stops at its most.
"""

import json
from copy import deepcopy
from dataclasses import dataclass, field

import pytest
from django.db import transaction
from django.urls import reverse
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from combat.engine.sheets.applying import plain
from combat.service import CommitLog
from tests.support.archives import archive_of, brought_in
from tests.support.campaigns import direct, draft_of, new_campaign, opened_form, signed_in
from vtt.play import characters, encounters, roster

FULL, PURSE = 500, 10_000
NAMES = st.sampled_from(["Ada", "Bo"])
PICK = st.integers(0, 50)


def health_of(sheet):
    return sheet["locations"]["torso"]["kills"] if "locations" in sheet else sheet["hp"]


def with_health(sheet, health):
    if "locations" not in sheet:
        return {"hp": health}
    return {"locations": sheet["locations"] | {"torso": sheet["locations"]["torso"] | {"kills": health}}}


def figures(sheet):
    return health_of(sheet), sheet["counters"][0]["value"]


@dataclass
class Character:
    """`changes` lists each change to its health and money, with the series that made it."""

    health: int = FULL
    money: int = PURSE
    place: str = "roster"
    changes: list = field(default_factory=list)

    def change(self, health, money, series=None):
        health = min(health, FULL - self.health)
        self.health, self.money = self.health + health, self.money + money
        self.changes.append((series, health, money))
        return health

    def carried(self, series):
        return [sum(each[index] for each in self.changes if each[0] == series) for index in (1, 2)]


@dataclass
class Token:
    """`gained` and `earned` are what its fight has changed. It has `seen` so many of its character's changes."""

    health: int
    money: int
    seen: int
    gained: int = 0
    earned: int = 0

    def catch_up(self, character, series, until=None):
        missed = [each for each in character.changes[self.seen : until] if each[0] != series]
        wanted = self.health + sum(each[1] for each in missed)
        self.health, self.money = min(FULL, wanted), self.money + sum(each[2] for each in missed)
        self.gained, self.seen = self.gained + self.health - wanted, len(character.changes)
        return self


@dataclass
class Fight:
    series: int
    tokens: dict
    undo: list = field(default_factory=list)
    moments: list = field(default_factory=list)
    is_over: bool = False
    place: str = "list"


class Campaign(RuleBasedStateMachine):
    def __init__(self, game, done):
        super().__init__()
        self.game, self.done = game, done
        self.savepoint = transaction.savepoint()
        self.party = {"Ada": Character(), "Bo": Character()}
        self.fights, self.current, self.was_archived = [], None, False

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    @initialize()
    def begin(self):
        self.campaign = new_campaign(self.game)
        self.gm = signed_in(self.campaign.owner)
        body = {"locations": {"torso": {"kills": FULL}}} if self.game == "mecha" else {"hp": FULL}
        for name in self.party:
            purse = {"name": "Credits", "most": None, "value": PURSE}
            roster.enrol(self.campaign, "character", name, body | {"counters": [purse]})
        draft_of(self.campaign)
        self.start_a_fight()

    def post(self, route, *args, **fields):
        response = self.gm.post(reverse(route, args=[self.campaign.pk, *args]), fields | {"results": "later"})
        assert response.status_code == 302
        self.campaign.refresh_from_db()
        self.done.add(route)

    def row(self, fight):
        kept = [each for each in self.fights if each.place != "deleted"]
        rows = self.campaign.encounters.filter(is_draft=False).order_by("pk")
        return rows[[each is fight for each in kept].index(True)]

    def entry(self, name):
        return self.campaign.roster.get(name=name)

    def listed(self, pick):
        listed = [each for each in self.fights if each.place == "list"]
        return listed[-1 - pick % len(listed)] if listed else None

    def playing(self, fight):
        return [
            (self.party[name], token)
            for name, token in fight.tokens.items()
            if self.party[name].place == "roster"
        ]

    def follow(self):
        for character, token in self.playing(self.current) if self.current else ():
            token.catch_up(character, self.current.series)

    def opened(self, fight):
        self.fights.append(fight)
        self.current = fight
        self.note_moment()

    def note_moment(self):
        fight = self.current
        key = CommitLog(self.row(fight).encounter_id).head.key
        fight.moments.append((key, deepcopy(fight.tokens), fight.is_over))

    def act(self, do, **fields):
        self.current.undo.append((deepcopy(self.current.tokens), self.current.is_over))
        direct(self.row(self.current), do, **fields)

    @rule()
    def start_a_fight(self):
        self.post("put_on_table", self.campaign.encounters.get(is_draft=True).pk, start="yes")
        present = {name: each for name, each in self.party.items() if each.place == "roster"}
        tokens = {name: Token(each.health, each.money, len(each.changes)) for name, each in present.items()}
        self.opened(Fight(len(self.fights), tokens))

    @precondition(lambda self: self.current)
    @rule(name=NAMES, damage=st.integers(1, 9), spent=st.integers(1, 99))
    def fight(self, name, damage, spent):
        if token := self.current.tokens.get(name):
            sheet = plain(encounters.state_of(self.row(self.current)).units[name.lower()].sheet)
            purse = sheet["counters"][0] | {"value": token.money - spent}
            changed = with_health(sheet, token.health - damage) | {"counters": [purse]}
            self.act("edit_unit", unit=name.lower(), sheet=changed)
            token.health, token.gained = token.health - damage, token.gained - damage
            token.money, token.earned = token.money - spent, token.earned - spent
            self.note_moment()

    @precondition(lambda self: self.current and not self.current.is_over)
    @rule()
    def end_the_fight(self):
        self.act("end_combat")
        self.current.is_over = True

    @precondition(lambda self: self.current and self.current.undo)
    @rule()
    def undo(self):
        direct(self.row(self.current), "undo")
        self.current.tokens, self.current.is_over = self.current.undo.pop()
        self.done.add("undo")
        self.follow()

    @rule(pick=PICK, moment=PICK)
    def fork(self, pick, moment):
        if fight := self.listed(pick):
            key, tokens, is_over = deepcopy(fight.moments[-1 - moment % len(fight.moments)])
            self.post("fork", self.row(fight).pk, at=key)
            for name, token in tokens.items():
                if self.party[name].place != "deleted":
                    token.catch_up(self.party[name], fight.series, until=fight.tokens[name].seen)
            self.opened(Fight(fight.series, tokens, is_over=is_over))

    @rule(pick=PICK)
    def resume(self, pick):
        if fight := self.listed(pick):
            self.post("put_on_table", self.row(fight).pk)
            self.current = fight
            self.follow()

    @rule(pick=PICK)
    def carry_back(self, pick):
        if fight := self.listed(pick):
            page = self.gm.get(self.row(fight).get_absolute_url())
            items = [item.id for row in page.context["rows"] for item in row.result.usual_items]
            self.post("carry_back", self.row(fight).pk, reviewed="yes", item=items)
            for character, token in self.playing(fight):
                token = deepcopy(token).catch_up(character, fight.series)
                health, money = character.carried(fight.series)
                character.change(token.gained - health, token.earned - money, fight.series)
                assert character.carried(fight.series)[1] == token.earned
            self.current = None if fight is self.current and fight.is_over else self.current
            self.follow()

    @rule(pick=PICK)
    def reverse(self, pick):
        if fight := self.listed(pick):
            self.post("reverse_results", self.row(fight).pk)
            for character in self.party.values():
                character.change(*(-each for each in character.carried(fight.series)), fight.series)
            self.follow()

    @rule(name=NAMES, health=st.integers(-9, 9), money=st.integers(-99, 99))
    def edit(self, name, health, money):
        if (character := self.party[name]).place == "roster":
            character.change(health, money)
            form = opened_form(self.gm, reverse("sheet", args=[self.campaign.pk, self.entry(name).pk]))
            sheet = json.loads(form["sheet"])
            sheet["counters"][0]["value"] = character.money
            typed = form | {"sheet": json.dumps(sheet | with_health(sheet, character.health))}
            self.post("sheet", self.entry(name).pk, **typed)
            self.follow()

    @rule(name=NAMES)
    def heal_everything(self, name):
        if (character := self.party[name]).place != "roster":
            return
        characters.change_sheet(self.entry(name), self.campaign.ruleset.rested, reason="Healed", author="GM")
        self.done.add("rest")
        token = self.current and self.current.tokens.get(name)
        if not token:
            character.change(FULL, 0)
        elif healed := FULL - token.health:
            character.change(token.gained - character.carried(self.current.series)[0], 0, self.current.series)
            token.gained += healed - character.change(healed, 0)
            token.health, token.seen = FULL, len(character.changes)

    @rule(name=NAMES)
    def bin_or_restore_a_character(self, name):
        if (character := self.party[name]).place != "deleted":
            self.post(
                "discard" if character.place == "roster" else "restore", "rosterentry", self.entry(name).pk
            )
            character.place = "bin" if character.place == "roster" else "roster"
            self.follow()

    @rule(pick=PICK)
    def bin_or_restore_a_fight(self, pick):
        if (fight := self.fights[pick % len(self.fights)]).place != "deleted":
            self.post("discard" if fight.place == "list" else "restore", "scene", self.row(fight).pk)
            fight.place = "bin" if fight.place == "list" else "list"
            self.current = None if fight is self.current else self.current

    @rule()
    def empty_the_bin(self):
        self.post("empty_bin")
        for each in (*self.party.values(), *self.fights):
            each.place = "deleted" if each.place == "bin" else each.place

    @precondition(lambda self: not self.was_archived and len(self.fights) > 1)
    @rule()
    def move_to_another_server(self):
        self.campaign, self.was_archived = brought_in(self.gm, archive_of(self.campaign)), True
        self.done.add("archive")

    @invariant()
    def the_roster_and_the_table_are_as_the_model_has_them(self):
        kept = {
            name: (each.health, each.money) for name, each in self.party.items() if each.place != "deleted"
        }
        assert {entry.name: figures(entry.values) for entry in self.campaign.roster.all()} == kept
        assert self.campaign.current_id == (self.current and self.row(self.current).encounter_id)
        if self.current:
            units = encounters.state_of(self.row(self.current)).units.values()
            shown = {unit.name: figures(plain(unit.sheet)) for unit in units if unit.side == "players"}
            assert shown == {name: (each.health, each.money) for name, each in self.current.tokens.items()}

    @invariant()
    def the_prepared_encounter_has_todays_party(self):
        units = encounters.state_of(self.campaign.encounters.get(is_draft=True)).units.values()
        assert {unit.name: figures(plain(unit.sheet)) for unit in units if unit.side == "players"} == {
            name: (each.health, each.money) for name, each in self.party.items() if each.place == "roster"
        }


@pytest.mark.parametrize("game", ["swn", "lancer", "mecha"])
def test_whatever_the_order_each_change_is_applied_once(db, game):
    done = set()
    quick = settings(
        max_examples=12,
        stateful_step_count=30,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: Campaign(game, done), settings=quick)
    assert done >= {
        "fork",
        "undo",
        "sheet",
        "rest",
        "carry_back",
        "reverse_results",
        "restore",
        "empty_bin",
        "archive",
    }
