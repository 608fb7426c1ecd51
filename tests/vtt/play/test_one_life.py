"""Fights, forks, undo, redo, edits, rests, deletion, the bin and archives in any order, against a model of two numbers.

Money has no bounds, so for it the model is plain arithmetic: the roster has its edits, and for each series of
fights what one of them spent. Health also stops at its most.
"""

import json
import random
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field

import pytest
from django.urls import reverse

from combat.engine.sheets.applying import plain
from combat.service import CommitLog
from tests.support.archives import archive_of, brought_in
from tests.support.campaigns import direct, draft_of, new_campaign, opened_form, signed_in
from vtt.play import characters, encounters, roster

FULL, PURSE = 500, 10_000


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
        """A fork is spared later changes to its health, but has today's money."""
        missed = [each for each in character.changes[self.seen :] if each[0] != series]
        wanted = self.health + sum(
            each[1] for each in character.changes[self.seen : until] if each[0] != series
        )
        self.health, self.money = min(FULL, wanted), self.money + sum(each[2] for each in missed)
        self.gained, self.seen = self.gained + self.health - wanted, len(character.changes)
        return self


@dataclass
class Fight:
    series: int
    tokens: dict
    undo: list = field(default_factory=list)
    redo: list = field(default_factory=list)
    moments: list = field(default_factory=list)
    is_over: bool = False
    place: str = "list"


class Campaign:
    """Each step is taken in a real campaign and in the model. `done` counts those that did something."""

    def __init__(self, game, seed):
        self.game, self.random, self.done = game, random.Random(seed), Counter()
        self.party = {"Ada": Character(), "Bo": Character(), "Cy": Character()}
        self.fights, self.current = [], None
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
        self.done[route] += 1

    def row(self, fight):
        kept = [each for each in self.fights if each.place != "deleted"]
        rows = self.campaign.encounters.filter(is_draft=False).order_by("pk")
        return rows[[each is fight for each in kept].index(True)]

    def entry(self, name):
        return self.campaign.roster.get(name=name)

    def someone(self):
        return self.random.choice(list(self.party))

    def listed(self):
        """Most often a recent one."""
        listed = [each for each in self.fights if each.place == "list"]
        return self.random.choice(listed[-self.random.choice([1, 2, 4, 99]) :]) if listed else None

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
        self.current.redo.clear()
        direct(self.row(self.current), do, **fields)

    def start_a_fight(self):
        self.post("put_on_table", self.campaign.encounters.get(is_draft=True).pk, start="yes")
        present = {name: each for name, each in self.party.items() if each.place == "roster"}
        tokens = {name: Token(each.health, each.money, len(each.changes)) for name, each in present.items()}
        self.opened(Fight(len(self.fights), tokens))

    def fight(
        self,
    ):
        name, damage, spent = self.someone(), self.random.randint(1, 9), self.random.randint(1, 99)
        if token := self.current and self.current.tokens.get(name):
            sheet = plain(encounters.state_of(self.row(self.current)).units[name.lower()].sheet)
            purse = sheet["counters"][0] | {"value": token.money - spent}
            changed = with_health(sheet, token.health - damage) | {"counters": [purse]}
            self.act("edit_unit", unit=name.lower(), sheet=changed)
            token.health, token.gained = token.health - damage, token.gained - damage
            token.money, token.earned = token.money - spent, token.earned - spent
            self.note_moment()

    def end_the_fight(self):
        if self.current and not self.current.is_over:
            self.act("end_combat")
            self.current.is_over = True

    def undo(self):
        if self.current and self.current.undo:
            self.go("undo", self.current.undo, self.current.redo)

    def redo(self):
        if self.current and self.current.redo:
            self.go("redo", self.current.redo, self.current.undo)

    def undo_carry_back_and_redo(self):
        for step in (self.undo, self.edit, self.carry_back, self.redo):
            step()

    def go(self, do, source, trail):
        direct(self.row(self.current), do)
        trail.append((deepcopy(self.current.tokens), self.current.is_over))
        self.current.tokens, self.current.is_over = source.pop()
        self.done[do] += 1
        self.follow()

    def fork(self):
        if fight := self.listed():
            key, tokens, is_over = deepcopy(self.random.choice(fight.moments))
            self.post("fork", self.row(fight).pk, at=key)
            for name, token in tokens.items():
                if self.party[name].place != "deleted":
                    token.catch_up(self.party[name], fight.series, until=fight.tokens[name].seen)
            self.opened(Fight(fight.series, tokens, is_over=is_over))

    def resume(self):
        if fight := self.listed():
            self.post("put_on_table", self.row(fight).pk)
            self.current = fight
            self.follow()

    def carry_back(self):
        if fight := self.listed():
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

    def reverse(self):
        if fight := self.listed():
            self.post("reverse_results", self.row(fight).pk)
            for character in self.party.values():
                character.change(*(-each for each in character.carried(fight.series)), fight.series)
            self.follow()

    def edit(self):
        name, health, money = self.someone(), self.random.randint(-9, 9), self.random.randint(-99, 99)
        if (character := self.party[name]).place == "roster":
            character.change(health, money)
            form = opened_form(self.gm, reverse("sheet", args=[self.campaign.pk, self.entry(name).pk]))
            sheet = json.loads(form["sheet"])
            sheet["counters"][0]["value"] = character.money
            typed = form | {"sheet": json.dumps(sheet | with_health(sheet, character.health))}
            self.post("sheet", self.entry(name).pk, **typed)
            self.follow()

    def heal_everything(self):
        name = self.someone()
        if (character := self.party[name]).place != "roster":
            return
        characters.change_sheet(self.entry(name), self.campaign.ruleset.rested, reason="Healed", author="GM")
        self.done["rest"] += 1
        token = self.current and self.current.tokens.get(name)
        if not token:
            character.change(FULL, 0)
        elif healed := FULL - token.health:
            character.change(token.gained - character.carried(self.current.series)[0], 0, self.current.series)
            token.gained += healed - character.change(healed, 0)
            token.health, token.seen = FULL, len(character.changes)

    def bin_or_restore_a_character(self):
        name = self.someone()
        character = self.party[name]
        if character.place == "bin" or (character.place == "roster" and self.random.random() < 0.4):
            self.post(
                "discard" if character.place == "roster" else "restore", "rosterentry", self.entry(name).pk
            )
            character.place = "bin" if character.place == "roster" else "roster"
            self.follow()

    def bin_or_restore_a_fight(self):
        if (fight := self.random.choice(self.fights)).place != "deleted":
            self.post("discard" if fight.place == "list" else "restore", "scene", self.row(fight).pk)
            fight.place = "bin" if fight.place == "list" else "list"
            self.current = None if fight is self.current else self.current

    def empty_the_bin(self):
        """One character is always left to play with."""
        if not any(each.place == "roster" for each in self.party.values()):
            return
        self.post("empty_bin")
        for each in (*self.party.values(), *self.fights):
            each.place = "deleted" if each.place == "bin" else each.place

    def move_to_another_server(self):
        self.campaign = brought_in(self.gm, archive_of(self.campaign))
        self.done["archive"] += 1

    def check_the_roster_and_the_table(self):
        kept = {
            name: (each.health, each.money) for name, each in self.party.items() if each.place != "deleted"
        }
        assert {entry.name: figures(entry.values) for entry in self.campaign.roster.all()} == kept
        assert self.campaign.current_id == (self.current and self.row(self.current).encounter_id)
        if self.current:
            units = encounters.state_of(self.row(self.current)).units.values()
            shown = {unit.name: figures(plain(unit.sheet)) for unit in units if unit.side == "players"}
            assert shown == {name: (each.health, each.money) for name, each in self.current.tokens.items()}

    def check_the_prepared_encounter(self):
        units = encounters.state_of(self.campaign.encounters.get(is_draft=True)).units.values()
        assert {unit.name: figures(plain(unit.sheet)) for unit in units if unit.side == "players"} == {
            name: (each.health, each.money) for name, each in self.party.items() if each.place == "roster"
        }


WEIGHTS = {
    Campaign.fight: 28,
    Campaign.carry_back: 12,
    Campaign.undo: 10,
    Campaign.redo: 6,
    Campaign.undo_carry_back_and_redo: 3,
    Campaign.edit: 10,
    Campaign.fork: 8,
    Campaign.heal_everything: 6,
    Campaign.resume: 5,
    Campaign.bin_or_restore_a_character: 5,
    Campaign.reverse: 4,
    Campaign.start_a_fight: 3,
    Campaign.end_the_fight: 3,
    Campaign.bin_or_restore_a_fight: 3,
    Campaign.empty_the_bin: 2,
    Campaign.move_to_another_server: 1,
}


@pytest.mark.parametrize(("game", "seed"), [("swn", 1), ("lancer", 2), ("mecha", 3)])
def test_whatever_the_order_each_change_is_applied_once(db, game, seed):
    campaign = Campaign(game, seed)
    steps = [step for step, weight in WEIGHTS.items() for _ in range(2 * weight)]
    campaign.random.shuffle(steps)
    for step in steps:
        step(campaign)
        campaign.check_the_roster_and_the_table()
        campaign.check_the_prepared_encounter()
    assert all(
        campaign.done[each] > 1 for each in ("fork", "undo", "redo", "sheet", "rest", "carry_back", "archive")
    )
