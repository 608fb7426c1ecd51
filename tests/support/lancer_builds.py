"""Random pilots within the core book's rules for building one, as COMP/CON would export them."""

import json
import random
from collections import Counter
from functools import cache

from msgspec.structs import replace

from combat.dice.rolling import RandomDice
from combat.engine.fight import Fight
from combat.engine.registry import ruleset_named
from combat.engine.state import PARTY
from combat.scenarios.scenario import read_scenario
from tests.support.lancer_items import DATA, core_zip
from tests.vtt.formats.lancer.files import mech, pilot, read
from vtt.formats.files import Folder
from vtt.formats.lancer.pilots import read_pilot
from vtt.formats.parsed import ReadContext

SIZES = {
    "Main": [["Main"]],
    "Heavy": [["Heavy"], ["Main"]],
    "Aux/Aux": [["Auxiliary", "Auxiliary"]],
    "Main/Aux": [["Main", "Auxiliary"]],
    "Flex": [["Main"], ["Auxiliary", "Auxiliary"]],
}


@cache
def listed(kind):
    return [
        each
        for each in json.loads((DATA / f"lib/{kind}.json").read_bytes())
        if not each["id"].startswith("missing")
    ]


@cache
def core_content():
    return read(core_zip()).content


class Build:
    def __init__(self, seed, level):
        self.random, self.level = random.Random(seed), level
        self.frame = self.random.choice(listed("frames"))
        others = [each["id"] for each in listed("frames") if each["source"] != "GMS"]
        self.licences = self.ranks(others, level, {self.frame["id"]: 2} if self.frame["id"] in others else {})
        self.points = self.frame["stats"]["sp"] + (level + 1) // 2

    def ranks(self, among, total, first):
        """Up to three in each, and more often in one that is already begun."""
        ranks = Counter(first)
        while ranks.total() < total:
            key = self.random.choice([*ranks] if ranks and self.random.random() < 0.7 else among)
            ranks[key] += ranks[key] < 3
        return ranks

    def buy(self, kind, suits=lambda each: True):
        def is_licensed(each):
            rank = self.licences[each.get("license_id")]
            return each.get("source") == "GMS" or 0 < each.get("license_level", 0) <= rank

        affordable = (each for each in listed(kind) if each.get("sp", 0) <= self.points)
        choices = [
            each for each in affordable if is_licensed(each) and suits(each) and not each.get("talent_item")
        ]
        if not choices:
            return None
        bought = self.random.choices(choices, [1 if each["source"] == "GMS" else 5 for each in choices])[0]
        self.points -= bought.get("sp", 0)
        return bought

    def slot(self, size):
        weapon = self.buy("weapons", lambda each: each["mount"] == size)
        fits = lambda each: weapon["type"] in each.get("allowed_types", [weapon["type"]])  # noqa: E731
        mod = self.buy("mods", fits) if self.random.random() < 0.3 else None
        return {"size": size, "weapon": {"id": weapon["id"], "mod": mod and {"id": mod["id"]}}}

    def file(self):
        talents = {each["id"]: each for each in listed("talents")}
        ranks = self.ranks(list(talents), self.level + 3, {})
        mounts = [
            {"mount_type": kind, "slots": [self.slot(size) for size in self.random.choice(SIZES[kind])]}
            for kind in self.frame["mounts"]
        ]
        systems = []
        while system := self.buy("systems", lambda each: each["id"] not in systems):
            systems.append(system["id"])
        givers = [
            self.frame["core_system"],
            *(talents[key]["ranks"][rank - 1] for key, rank in ranks.items()),
        ]
        given = [key for each in givers for key in each.get("integrated", ())]
        sources = {each["source"] for each in listed("frames") if self.licences[each["id"]] == 3}
        bonuses = [each["id"] for each in listed("core_bonuses") if each["source"] in ("GMS", *sources)]
        skills = Counter(self.random.sample([0, 1, 2, 3] * 6, self.level + 2))
        built = mech(
            *mounts,
            frame=self.frame["id"],
            systems=systems,
            integratedSystems=[{"id": key} for key in given if key.startswith("ms_")],
            integratedMounts=[{"weapon": {"id": key}} for key in given if key.startswith("mw_")],
        )
        return pilot(
            built,
            level=self.level,
            skills=[skills[index] for index in range(4)],
            talents=[{"id": key, "rank": rank} for key, rank in ranks.items()],
            core_bonuses=self.random.sample(bonuses, self.level // 3),
        )


def random_sheet(seed, level=6):
    file = Folder().add_bytes("pilot.json", json.dumps(Build(seed, level).file()).encode())
    [unit] = read_pilot(file, ReadContext(game="lancer", content=(core_content(),))).units
    return ruleset_named("lancer").read_sheet(unit.sheet)


def demo_with_random_builds(seed, fog="off", level=6):
    """The demo's party, and the first of its enemies, get random builds."""
    scenario = read_scenario(ruleset_named("lancer").demo)
    fight = Fight(scenario.ruleset, scenario.state, RandomDice(seed))
    units = list(scenario.state.units.values())
    rival = next(unit for unit in units if unit.side != PARTY)
    for unit in (*(each for each in units if each.side == PARTY), rival):
        unit = replace(unit, sheet=random_sheet(f"{seed} {unit.id}", level))
        fight.put(replace(unit, at=fight.free_hex_near(unit)))
    return scenario._replace(state=replace(fight.state, settings=replace(fight.state.settings, fog=fog)))
