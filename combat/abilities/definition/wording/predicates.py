"""Tests and choices in words."""

import re
from collections.abc import Iterable
from copy import copy

from combat.abilities.definition import choices, predicates
from combat.abilities.definition.amounts import normalised
from combat.abilities.definition.vocabulary import DEEDS
from combat.abilities.definition.wording.phrases import (
    ALL,
    ONE,
    Phrasing,
    listed,
)

_PLAINLY_DENIED = (
    predicates.Within
    | predicates.Is
    | predicates.Inside
    | predicates.Behind
    | predicates.Placed
    | predicates.Using
    | predicates.DamageIs
    | predicates.Critical
    | predicates.OnTurn
    | predicates.InState
)


class PredicateWording(Phrasing):
    def choice(self, choice: choices.Choose) -> str:
        match choice:
            case choices.ChooseUnits():
                many = "units" if choice.among == "anyone" else ALL[choice.among].replace("me and my ", "")
                whom = ONE[choice.among].replace("(or I)", "(or myself)")
                whom = whom if choice.count == 1 else f"up to {choice.count} {many}"
                whom += " (or a piece of scenery)" * choice.scenery
                where = f" where {self.tests(choice.where)}" if choice.where else ""
                reach = " in the weapon's reach" if choice.weapon_reach else self.within(choice.range)
                return f"{whom}{reach or ' in reach'}{' that was not attacked' * choice.other}{where}"
            case choices.ChooseArea():
                start = ", partly beside me" if choice.touches_me else self.within(choice.range) or " from me"
                whom = "" if choice.affects == "anyone" else f" that affects {ALL[choice.affects]}"
                return f"a {choice.shape} of {self.distance(choice.size)}{start}{whom}"
            case choices.ChooseHex():
                kind = (
                    f"a hex with my {choice.holding}" if choice.holding else f"a {'free ' * choice.free}hex"
                )
                return f"{kind}{self.within(choice.range) or ' in reach'}"
            case choices.ChoosePath():
                return f"a path of up to {self.distance(choice.distance)}"
            case choices.ChooseOption():
                return listed(choice.options, "or")

    def tests(self, tests: Iterable[predicates.Test], last: str = "and") -> str:
        return listed(map(self.test, tests), last) or "…"

    def test(self, test: predicates.Test) -> str:
        match test:
            case predicates.Within():
                return (
                    f"{self.subject(test.who, 'am', 'is')}{self.within(test.range)} of {self.names[test.of]}"
                )
            case predicates.Nearby():
                count = f"at least {test.at_least} of {ALL[test.units]} are"
                count = f"{ONE[test.units]} is" if test.at_least == 1 else count
                each = copy(self)
                each.names = self.names | {"target": "it"}
                where = f" where {each.tests(test.where)}" if test.where else ""
                return f"{count}{self.within(test.range)} of {self.names[test.of]}{where}"
            case predicates.Sees():
                return f"{self.subject(test.by, 'can', 'can')} see {self.names[test.who]}"
            case predicates.Inside():
                where = f"{self.within(test.within)} of it" if test.within else " inside it"
                subject = self.subject(test.who, *(("was", "was") if test.before else ("am", "is")))
                return f"{subject}{' wholly' * test.wholly}{where}"
            case predicates.Behind():
                return f"it{'s edge' * test.or_across} is between the attacker and the target"
            case predicates.Placed():
                return f"my {test.name} is on the map"
            case predicates.Is():
                return f"{self.subject(test.who, 'am', 'is')} {ONE[test.side]}"
            case predicates.Has():
                name = self.words.conditions.get(test.name, test.name)
                return f"{self.subject(test.who, 'have', 'has')} {name}{' from me' * test.mine}"
            case predicates.Using() if test.word in self.words.conditions and self.is_about_a_condition():
                return f"it is {self.words.conditions[test.word]}"
            case predicates.Using():
                return f"it is {self.words.kinds.get(test.word, f'made with {test.word}')}"
            case predicates.DamageIs():
                return f"the damage is {test.type}"
            case predicates.Named():
                return f"{self.owner(test.who)} name is {test.name}"
            case predicates.Targeted():
                return f"the attack {'hit' if test.hit else 'caught'} {self.names[test.who]}"
            case predicates.Critical():
                return "it is a critical hit"
            case predicates.OnTurn():
                return f"it is {self.owner(test.who)} turn"
            case predicates.Figure():
                bounds = (("least", test.at_least), ("most", test.at_most))
                unit = "%" * (test.figure == "health")
                limits = listed(f"at {end} {bound}{unit}" for end, bound in bounds if bound is not None)
                whose = "the" if test.figure in ("die", "total", "damage", "round") else self.owner(test.who)
                return f"{whose} {test.figure} is {limits}"
            case predicates.Picked():
                return f"I chose {test.option}"
            case predicates.Owns():
                rank = re.fullmatch(r"\w+:(\d)", test.name)
                return f"{self.subject(test.who, 'have', 'has')} {f'rank {rank[1]}' if rank else test.name}"
            case predicates.Did():
                deed = DEEDS.get(test.what) or f"taken the action “{normalised(test.what)}”"
                whose = "my" if self.names[test.who] == "me" else "its"
                since = {
                    "own_turn": f"since {whose} latest turn began",
                    "own_turn_end": f"since {whose} last turn",
                }.get(test.since, f"this {test.since}")
                times = f" {test.at_least} times" * (test.at_least != 1)
                return f"{self.subject(test.who, 'have', 'has')} {deed}{times} {since}"
            case predicates.InState():
                state = self.words.states.get(test.state, test.state).format(self.names[test.of])
                return f"{self.subject(test.who, 'am', 'is')} {state}"
            case predicates.First():
                where = f" where {self.tests(test.tests)}" if test.tests else ""
                return f"it is my first attack roll this {test.per}{where}"
            case predicates.AnyOf():
                return f"either {self.tests(test.tests, 'or')}"
            case predicates.Not():
                return listed(map(self.denial, test.tests)) or "…"

    def is_about_a_condition(self) -> bool:
        return getattr(self.ability.use, "on", "") in ("gave_condition", "gained_condition")

    def denial(self, test: predicates.Test) -> str:
        text = self.test(test)
        if isinstance(test, predicates.Has):
            name = self.words.conditions.get(test.name, test.name)
            return f"{self.subject(test.who, 'do', 'does')} not have {name}{' from me' * test.mine}"
        if isinstance(test, predicates.Did):
            return re.sub(r"\b(have|has)\b", r"\1 not", text, count=1)
        if isinstance(test, _PLAINLY_DENIED):
            return re.sub(r"\b(am|is|was)\b", r"\1 not", text, count=1)
        return f"it is not so that {text}"
