"""Random abilities in any game's vocabulary. Whatever the reader accepts is fair."""

import random

import msgspec
from msgspec.structs import replace

from combat.engine.refusals import Refusal
from combat.scenarios.scenario import parse_json, scenario_from
from tests.support.fights import game

_ROLES = ("me", "target", "target", "attacker", "them", "source")
_RELATIONS = ("me", "me", "allies", "other_allies", "enemies", "others", "anyone")
_DURATIONS = ("this_turn", "targets_next_turn", "users_next_turn", "start_of_users_turn", "scene")
_NAMES = ("Marked", "Dazzled")
_POOL = {"name": "Focus", "most": 4, "resets": "round"}


class Generator:
    def __init__(self, name, seed):
        self.ruleset = game(name)
        self.reader = self.ruleset._abilities.rules.reader
        self.words = self.reader.vocabulary
        self.chance = random.Random(seed)
        self.pick = lambda options: self.chance.choice(list(options) or ["none"])

    def ability(self, name, draft=None):
        """As JSON."""
        while True:
            raw = {"name": name, "counters": [_POOL]} | (draft or self._draft)()
            try:
                return msgspec.to_builtins(self.reader.read(raw))
            except Refusal:
                continue

    def some(self, make, least, most):
        return [make() for _ in range(self.chance.randint(least, most))]

    def distance(self, most=5):
        return self.chance.randint(1, most) * (2 if self.words.in_metres else 1)

    def flat(self):
        return self.pick(["1", "2", "-1", "-2", "focus", "points"])

    def amount(self):
        return self.pick([self.flat(), "1d3", "1d4 + 1", self.pick(self.words.figures)])

    def _draft(self):
        kind = self.pick(["passive", "activated", "triggered", "triggered"])
        if kind == "passive":
            return self.passive()
        use = {"kind": kind, "cost": self.pick(self.words.costs)}
        if kind == "triggered":
            use = self.trigger()
        elif self.words.attack_roll and self.chance.random() < 0.2:
            use["attack"] = {}
        limit = {"uses": self.pick([0, 1, 2]), "per": self.pick(["turn", "round", "scene"])}
        limit |= self.pick([{}, {}, {"recharge": 4}, {"each_target": True}, {"shared": "one"}])
        return {
            "use": use,
            "when": self.some(self.test, 0, 1),
            "choose": self.some(self.choice, 0, 2),
            "do": self.some(self.effect, 1, 3),
            "limit": self.pick([None, limit]),
            "spends": self.pick(
                [[], [], [{"counter": "Focus", "amount": 2, "up_to": self.pick([True, False])}]]
            ),
        }

    def passive(self):
        use = {
            "kind": "passive",
            "affects": self.pick(_RELATIONS),
            "within": self.pick([None, self.distance()]),
        }
        return {"use": use, "when": self.some(self.test, 0, 1), "do": self.some(self.modification, 1, 2)}

    def trigger(self):
        return {
            "kind": "triggered",
            "on": self.pick(self.words.events),
            "whose": self.pick(_RELATIONS),
            "within": self.pick([None, self.distance(8)]),
            "optional": self.pick([True, False]),
            "cost": self.pick(["", "", *self.words.reaction_costs]),
        }

    def test(self, depth=0):
        who = self.pick(_ROLES)
        tests = [
            {"kind": "within", "range": self.distance(8), "who": who},
            {"kind": "nearby", "range": self.distance(), "units": self.pick(_RELATIONS), "of": who},
            {"kind": "sees", "who": who},
            {"kind": "is", "who": who, "side": self.pick(_RELATIONS)},
            {"kind": "has", "name": self.pick([*_NAMES, *self.words.conditions]), "who": who},
            {"kind": "using", "word": self.pick(self.words.kinds)},
            {"kind": "damage_is", "type": self.pick(self.words.damage_types)},
            {"kind": "critical"},
            {"kind": "first", "per": self.pick(["attack", "turn", "round"])},
            {"kind": "state", "state": self.pick(self.words.states or ["none"]), "who": who},
            {"kind": "named", "name": "A", "who": who},
            {"kind": "on_turn", "who": who},
            {"kind": "figure", "figure": self.pick(self.words.figures), "who": who, "at_least": 2},
        ]
        if depth == 0 and self.chance.random() < 0.4:
            return {"kind": self.pick(["any", "not", "not"]), "tests": self.some(lambda: self.test(1), 1, 2)}
        return self.pick(tests)

    def choice(self):
        area = {
            "kind": "area",
            "shape": self.pick(["blast", "burst", "cone", "line"]),
            "size": self.distance(2),
        }
        return self.pick(
            [
                {
                    "kind": "units",
                    "among": self.pick(_RELATIONS),
                    "range": self.distance(12),
                    "count": self.pick([1, 2]),
                },
                area | {"range": self.pick([None, self.distance(8)]), "affects": self.pick(_RELATIONS)},
                {"kind": "hex", "range": self.distance(3)},
                {"kind": "path", "distance": self.distance(2)},
                {"kind": "option", "options": ["Left", "Right"]},
            ]
        )

    def modification(self):
        stat = {
            "kind": "modify",
            "stat": self.pick(self.words.stats),
            "amount": self.pick([self.flat(), self.amount()]),
        }
        return self.pick(
            [
                *[stat] * 5,
                {"kind": "grant", "trait": self.pick(self.words.traits)},
                {"kind": "resist", "type": self.pick(["", *self.words.damage_types])},
                {"kind": "immune", "condition": self.pick(self.words.conditions)},
                {"kind": "damage_type", "type": self.pick(self.words.damage_types)},
            ]
        )

    def change_of_roll(self):
        return self.pick(
            [
                {"kind": "reroll", "keep": self.pick(["second", "higher", "lower"])},
                {"kind": "add_to_roll", "amount": self.pick(["2", "-2", "1d4", "-1d3", "points"])},
                {"kind": "outcome", "succeeds": self.pick([True, False])},
            ]
        )

    def effect(self, depth=0):
        words, to, lasts = self.words, self.pick(_ROLES), self.pick(_DURATIONS)

        def inner():
            return self.some(lambda: self.effect(depth + 1), 0, 2) if depth < 2 else []

        def granted():
            return [{"name": "Echo", "use": self.trigger(), "do": inner()}] * self.pick([0, 0, 1])

        makers = {
            "damage": lambda: {"amount": self.amount(), "type": self.pick(words.damage_types), "to": to},
            "heal": lambda: {"amount": self.amount(), "type": self.pick(words.healing), "to": to},
            "condition": lambda: {"condition": self.pick(words.conditions), "to": to, "lasts": lasts},
            "clear": lambda: {"name": self.pick([*_NAMES, *words.conditions]), "to": to},
            "apply": lambda: {
                "name": self.pick(_NAMES),
                "to": to,
                "lasts": lasts,
                "do": self.some(self.modification, 0, 2),
                "value": self.pick([None, "2"]),
                "abilities": granted(),
                **{
                    flag: self.chance.random() < 0.3
                    for flag in ("once", "stacks", "exclusive", "dismissible")
                },
            },
            "lasting_area": lambda: {
                "lasts": lasts,
                "do": self.some(self.modification, 0, 1),
                "on_entering": inner(),
                "each_turn": inner(),
            },
            "save": lambda: {
                "save": self.pick(words.saves or ["none"]),
                "to": to,
                "failed": inner(),
                "half": True,
            },
            "roll": lambda: {"against": "4", "passed": inner(), "failed": inner()},
            "if": lambda: {"when": [self.test()], "do": inner(), "otherwise": inner()},
            "push": lambda: {"distance": self.distance(2), "to": to, "pull": self.pick([True, False])},
            "move": dict,
            "teleport": lambda: {"to": to},
            "attack": lambda: {
                "to": to,
                "same_weapon": self.pick([True, False]),
                "do": self.some(self.modification, 0, 1),
            },
            "around": lambda: {"range": self.distance(3), "of": to, "do": inner()},
            "counter": lambda: {"counter": "Focus", "amount": self.amount(), "to": to},
            "deploy": lambda: {"name": "Decoy"},
            "special": lambda: {"does": self.pick(words.specials or ["none"]), "to": to},
        }
        kind = self.pick([*makers, "damage", "apply", *["modification"] * 3, *["change_of_roll"] * 4])
        return {"kind": kind} | makers[kind]() if kind in makers else getattr(self, kind)()


def with_abilities(scenario, unit_id, abilities):
    unit = scenario.state.units[unit_id]
    raw = msgspec.json.decode(msgspec.json.encode(unit.sheet))
    sheet = scenario.ruleset.read_sheet(raw | {"abilities": [*raw["abilities"], *abilities]})
    units = scenario.state.units | {unit_id: replace(unit, sheet=sheet)}
    return scenario._replace(state=replace(scenario.state, units=units))


def demo_with_random_abilities(name, seed, fog="off", each=4):
    generator = Generator(name, seed)
    demo = scenario_from(parse_json(generator.ruleset.demo.read_bytes(), "demo"), "demo", find_ruleset=game)
    for unit_id in demo.state.units:
        demo = with_abilities(demo, unit_id, [generator.ability(f"Knack {n}") for n in range(each)])
    orders = ("ask", "ask", "always")
    units = {
        key: replace(unit, ability_orders=generator.pick(orders)) for key, unit in demo.state.units.items()
    }
    return demo._replace(
        state=replace(demo.state, units=units, settings=replace(demo.state.settings, fog=fog))
    )
