"""A definition read back as plain sentences."""

import re
from collections.abc import Iterable, Iterator
from copy import copy

from combat.abilities.definition import ability as parts
from combat.abilities.definition import choices, predicates
from combat.abilities.definition.ability import Ability, Activated, Effect, Passive, Triggered
from combat.abilities.definition.amounts import normalised
from combat.abilities.definition.facts import concern_of
from combat.abilities.definition.fields import Duration, Relation, Role
from combat.abilities.definition.vocabulary import DEEDS, OF_THE_ATTACKER, Vocabulary
from combat.engine.display import capitalised

_ONE: dict[Relation, str] = {
    "me": "me",
    "allies": "an ally (or I)",
    "other_allies": "an ally",
    "enemies": "an enemy",
    "others": "another unit",
    "anyone": "any unit",
}
_ALL: dict[Relation, str] = {
    "me": "me",
    "allies": "me and my allies",
    "other_allies": "allies",
    "enemies": "enemies",
    "others": "other units",
    "anyone": "everyone",
}
_FIGURES = {"points": "the points spent", "damage": "the damage", "die": "the die", "round": "the round"}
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
_STARTS = {
    "at_once": "",
    "after_this_turn": ", to work once this turn has ended",
    "my_next_turn": ", to work from my next turn",
}
_GROUND = {
    "open": "",
    "difficult": "it is difficult ground",
    "barrier": "it cannot be entered",
    "no_stopping": "nobody can stop in it",
}
_EDGES = {
    "open": "",
    "blinding": "others cannot see out of it",
    "opaque": "no sight or effect crosses its edge",
    "sealed": "nothing crosses its edge",
}
_PERIODS = {
    "turn": "a turn",
    "round": "a round",
    "scene": "a fight",
    "rest": "between rests",
    "mission": "between full rests",
}


def sentence(vocabulary: Vocabulary, ability: Ability) -> str:
    return _Wording(vocabulary, ability).whole()


def summary(vocabulary: Vocabulary, ability: Ability) -> str:
    """What it does, without its cost or limits, which a button shows beside it."""
    return capitalised(_Wording(vocabulary, ability).body()) + "." if ability.do else ""


def conditions_text(vocabulary: Vocabulary, ability: Ability) -> str:
    """Its tests, to follow "if"."""
    return _Wording(vocabulary, ability).tests(ability.when)


def limit_text(limit: parts.Limit) -> str:
    times = {1: "once", 2: "twice"}.get(limit.uses, f"{limit.uses} times")
    uses = (
        f"once {_PERIODS[limit.per]} for each target"
        if limit.each_target
        else f"{times} {_PERIODS[limit.per]}"
    )
    shared = f" (shared as {limit.shared})" if limit.shared else ""
    recharge = f"recharges on {limit.recharge}+" if limit.recharge else ""
    return ", ".join(filter(None, ((uses + shared) * bool(limit.uses or limit.each_target), recharge)))


def spend_text(spend: parts.Spend) -> str:
    counter = re.sub(r"\b([Pp]oint)s$", r"\1", spend.counter) if spend.amount == 1 else spend.counter
    return f"{'up to ' * spend.up_to}{spend.amount} {counter}"


def _listed(items: Iterable[str], last: str = "and") -> str:
    *others, final = list(items) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def _signed(amount: str) -> str:
    amount = re.sub(r"^([-+−]?)points$", r"\g<1>1 for each point", amount.strip())
    return "−" + amount[1:].lstrip() if amount[:1] in "-−" else "+" + amount.lstrip("+ ")


def _a(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def _so_much(amount: str, what: str) -> str:
    """An amount that begins with a figure's name cannot stand before a noun."""
    is_number = re.match(r"\s*([-+−\d]|d[\d%])", amount, re.IGNORECASE)
    return f"{amount} {what}" if is_number else f"{what} equal to {_FIGURES.get(normalised(amount), amount)}"


def _until(lasts: Duration, turns: int, whose: str) -> str:
    if lasts in ("scene", "this_turn"):
        return "for the rest of the fight" if lasts == "scene" else "until the end of this turn"
    whose = "my" if "users" in lasts else whose
    if turns > 1:
        return f"for {turns} of {whose} turns"
    return f"until the {'start' if lasts.startswith('start') else 'end'} of {whose} next turn"


class _Wording:
    def __init__(self, vocabulary: Vocabulary, ability: Ability) -> None:
        self.words, self.ability = vocabulary, ability
        use = ability.use
        has_target = parts.chooses_units(ability)
        event = vocabulary.events.get(use.on) if isinstance(use, Triggered) else None
        is_attacker = isinstance(use, Triggered) and use.on in OF_THE_ATTACKER
        them = "me" if getattr(use, "whose", getattr(use, "affects", "me")) == "me" else "that unit"
        target = "each target" if parts.has_several_targets(ability) else "the target"
        if not (has_target or is_attacker or isinstance(use, Passive)):
            target = them if event else "me"
        self.names: dict[Role, str] = {
            "me": "me",
            "them": them,
            "target": target,
            "attacker": them if is_attacker else "the attacker",
            "source": "whoever gave me this",
            "placed": "the deployed unit",
            "attacked": "the unit that was attacked",
        }

    def whole(self) -> str:
        ability, use = self.ability, self.ability.use
        costs = [spend_text(spend) for spend in ability.spends]
        if isinstance(use, Triggered) and use.cost:
            costs.append(self.words.reaction_costs.get(use.cost, use.cost).lower())
        opening = f"{self.words.cost(use.cost).label}: " if isinstance(use, Activated) else ""
        ending = (
            f"Costs {_listed(costs)}" if costs else "",
            limit_text(ability.limit) if ability.limit else "",
        )
        return " ".join(f"{capitalised(each)}." for each in (opening + self.body(), *ending) if each)

    def body(self) -> str:
        ability, use = self.ability, self.ability.use
        tests = f"if {self.tests(ability.when)}" if ability.when else ""
        doing = self.effects(ability.do) or "the table decides what happens"
        if isinstance(use, Passive):
            whom = "" if use.affects == "me" else f"for {_ALL[use.affects]}{self.within(use.within)}"
            opening = ", ".join(filter(None, (whom, tests))) or "always"
            return f"{opening}: {doing}"
        chosen = _listed(map(self.choice, ability.choose))
        if isinstance(use, Activated) and use.attack:
            doing = f"make {self.words.attack_roll}, and on a hit {doing}"
        doing = f"choose {chosen}, then {doing}" if chosen else doing
        if not isinstance(use, Triggered):
            return ", ".join(filter(None, (tests, doing)))
        event = self.words.events.get(use.on)
        if event is None or use.whose == "me":
            when = event.mine if event else use.on
        elif use.on == "entered":
            when = f"{_ONE[use.whose]} comes{self.within(use.within)}"
        else:
            when = f"{_ONE[use.whose]}{self.within(use.within)} {event.theirs}"
        return ", ".join(filter(None, (f"when {when}", tests, f"I may {doing}" if use.optional else doing)))

    def distance(self, length: int) -> str:
        return f"{length} m" if self.words.in_metres else "1 hex" if length == 1 else f"{length} hexes"

    def within(self, length: int | None) -> str:
        return "" if length is None else f" within {self.distance(length)}"

    def choice(self, choice: choices.Choose) -> str:
        match choice:
            case choices.ChooseUnits():
                many = "units" if choice.among == "anyone" else _ALL[choice.among].replace("me and my ", "")
                whom = _ONE[choice.among].replace("(or I)", "(or myself)")
                whom = whom if choice.count == 1 else f"up to {choice.count} {many}"
                where = f" where {self.tests(choice.where)}" if choice.where else ""
                reach = " in the weapon's reach" if choice.weapon_reach else self.within(choice.range)
                return f"{whom}{reach or ' in reach'}{' that was not attacked' * choice.other}{where}"
            case choices.ChooseArea():
                start = ", partly beside me" if choice.touches_me else self.within(choice.range) or " from me"
                whom = "" if choice.affects == "anyone" else f" that affects {_ALL[choice.affects]}"
                return f"a {choice.shape} of {self.distance(choice.size)}{start}{whom}"
            case choices.ChooseHex():
                kind = (
                    f"a hex with my {choice.holding}" if choice.holding else f"a {'free ' * choice.free}hex"
                )
                return f"{kind}{self.within(choice.range) or ' in reach'}"
            case choices.ChoosePath():
                return f"a path of up to {self.distance(choice.distance)}"
            case choices.ChooseOption():
                return _listed(choice.options, "or")

    def tests(self, tests: Iterable[predicates.Test], last: str = "and") -> str:
        return _listed(map(self.test, tests), last) or "…"

    def subject(self, role: Role, mine: str, theirs: str) -> str:
        return f"I {mine}" if self.names[role] == "me" else f"{self.names[role]} {theirs}"

    def owner(self, role: Role) -> str:
        return (
            "my"
            if self.names[role] == "me"
            else "its"
            if self.names[role] == "it"
            else f"{self.names[role]}'s"
        )

    def test(self, test: predicates.Test) -> str:
        match test:
            case predicates.Within():
                return (
                    f"{self.subject(test.who, 'am', 'is')}{self.within(test.range)} of {self.names[test.of]}"
                )
            case predicates.Nearby():
                count = f"at least {test.at_least} of {_ALL[test.units]} are"
                count = f"{_ONE[test.units]} is" if test.at_least == 1 else count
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
                return f"{self.subject(test.who, 'am', 'is')} {_ONE[test.side]}"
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
                limits = _listed(f"at {end} {bound}{unit}" for end, bound in bounds if bound is not None)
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
                return _listed(map(self.denial, test.tests)) or "…"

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

    def effects(self, effects: Iterable[Effect]) -> str:
        return _listed(map(self.effect, effects))

    def modification(self, effect: parts.Modification) -> str:
        match effect:
            case parts.Modify():
                stat = self.words.stats.get(effect.stat)
                return f"{_signed(effect.amount)} to {stat.label if stat else effect.stat}"
            case parts.Grant():
                trait = self.words.traits.get(effect.trait)
                return trait.label if trait else effect.trait
            case parts.Resist():
                return f"half damage taken{f' of the {effect.type} type' * bool(effect.type)}"
            case parts.Immune():
                name = self.words.conditions.get(effect.condition, effect.condition)
                return f"immunity to {name}{' from others' * effect.from_others}"
            case parts.Retype():
                return f"attacks deal {effect.type} damage"

    def effect(self, effect: Effect) -> str:
        if isinstance(effect, parts.Modification):
            return (
                self.modification(effect) if isinstance(self.ability.use, Passive) else self.amendment(effect)
            )
        role: Role = getattr(effect, "to", "me")
        whom = "myself" if self.names[role] == "me" else self.names[role]
        whose = "my" if whom == "myself" else "its"
        match effect:
            case parts.Reroll():
                return "have it rolled again" + f", keeping the {effect.keep}" * (effect.keep != "second")
            case parts.AddToRoll():
                return f"change the roll by {_signed(effect.amount)}"
            case parts.SetOutcome(succeeds=True, critical=True):
                return "make it a critical hit"
            case parts.SetOutcome():
                is_attack = "attack" in self.pending()
                return f"make it {(('fail', 'pass'), ('miss', 'hit'))[is_attack][effect.succeeds]}"
            case parts.Damage():
                kind = self.words.damage_types.get(effect.type) or next(
                    iter(self.words.damage_types.values())
                )
                how = (
                    ", ignoring armour" * effect.ignores_armor
                    + ", which nothing lessens" * effect.unstoppable
                )
                return f"deal {_so_much(effect.amount, kind)} to {whom}{how}"
            case parts.Heal():
                kind = self.words.healing.get(effect.type) or next(iter(self.words.healing.values()))
                if kind in self.words.damage_types.values():
                    return f"restore {_so_much(effect.amount, kind)} to {whom}"
                return f"give {whom} {_so_much(effect.amount, kind)}"
            case parts.GiveCondition():
                name = self.words.conditions.get(effect.condition, effect.condition)
                if other := self.words.conditions.get(effect.as_long_as):
                    return f"give {whom} {name} for as long as {whose} {other} lasts"
                return f"give {whom} {name} {_until(effect.lasts, effect.turns, whose)}"
            case parts.Clear():
                return (
                    f"end {self.words.conditions.get(effect.name, effect.name)} on {whom}"
                    + " if I gave it" * effect.mine
                    + " unless self-inflicted" * effect.unless_own
                )
            case parts.Apply():
                name = " ".join(filter(None, (effect.name or self.ability.name, effect.value)))
                until = _until(effect.lasts, effect.turns, whose) + ", or until it counts" * effect.once
                events = (self.words.events[each] for each in effect.ends_on if each in self.words.events)
                ends = _listed(
                    (each.mine if whom == "myself" else f"it {each.theirs}" for each in events), "or"
                )
                until += f", or until {ends}" * bool(ends)
                gives = "; ".join(self.given(effect))
                return f"give {whom} {name}{f' ({gives})' * bool(gives)} {until}"
            case parts.LeaveArea():
                return self.area(effect)
            case parts.Save():
                return self.save(effect, whom)
            case parts.Roll():
                text = f"roll {effect.amount}" + f" against {effect.against}" * bool(effect.against)
                return text + self.outcomes(self.effects(effect.passed), self.effects(effect.failed))
            case parts.If():
                otherwise = f"; otherwise {self.effects(effect.otherwise)}" * bool(effect.otherwise)
                return f"(if {self.tests(effect.when)}, {self.effects(effect.do) or 'do nothing'}{otherwise})"
            case parts.Push():
                far = self.so_far(effect.amount) if effect.amount else self.distance(effect.distance)
                way = f" {'towards' if effect.pull else 'away from'} {self.names[effect.of]}" * (
                    effect.of != "me"
                )
                way = " in any direction" if effect.anywhere else way
                return f"{'pull' if effect.pull else 'push'} {whom} {far}{way}"
            case parts.Move():
                return self.move(effect, whom)
            case parts.Teleport(swap=True):
                return f"change places with {whom}"
            case parts.Teleport(towards=True, amount=str(amount)):
                return f"teleport {whom} {self.so_far(amount)} straight towards me"
            case parts.Teleport():
                where = f"up to {self.so_far(effect.amount)}" if effect.amount else "there"
                beside = f", to a hex beside {self.names[effect.beside]}" if effect.beside else ""
                return f"teleport {whom} {where}{beside}{', where I choose' * effect.steered}"
            case parts.Attack():
                is_kind = effect.weapon in self.words.kinds
                weapon = _a(f"{effect.weapon} weapon") if is_kind else effect.weapon
                weapon = "the same weapon" if effect.same_weapon else weapon
                changes = f" ({_listed(map(self.modification, effect.do))})" * bool(effect.do)
                return f"attack {whom}" + f" with {weapon}" * bool(weapon) + changes
            case parts.Around():
                inner = copy(self)
                inner.names = self.names | {"target": "each"}
                near = f"{_ALL[effect.affects]}{self.within(effect.range)} of {self.names[effect.of]}"
                return f"(for {near}, {inner.effects(effect.do) or 'do nothing'})"
            case parts.ChangeCounter() if effect.set:
                return f"set {self.owner(role)} {effect.counter} to {effect.amount}"
            case parts.ChangeCounter():
                return f"change {self.owner(role)} {effect.counter} by {_signed(effect.amount)}"
            case parts.Deploy():
                rules = self.from_it(effect.abilities, effect.actions)
                return (
                    f"deploy {effect.name} there{_STARTS[effect.starts]}"
                    + f" ({'; '.join(rules)})" * bool(rules)
                )
            case parts.Trap():
                return self.trap(effect)
            case parts.SetOff():
                return "set it off"
            case parts.Remove():
                return f"take {effect.name or 'it'} off the map"
            case parts.Catch():
                return self.catch(effect)
            case parts.AtHexes():
                near = "in the area" if effect.near == "area" else f"near {self.names[effect.near]}"
                hexes = "a hex" if effect.count == 1 else f"up to {effect.count} hexes"
                return f"pick {hexes} {near} and {self.effects(effect.do) or 'do nothing'}"
            case parts.Strike():
                kind = self.words.damage_types.get(effect.type) or next(
                    iter(self.words.damage_types.values())
                )
                whom = self.names["target"] if effect.blast is None else "everyone in it"
                return f"attack {whom} for {_so_much(effect.amount, kind)}" + f" times {effect.times}" * (
                    effect.times != "1"
                )
            case parts.EachPlaced() if effect.in_area and effect.name:
                return f"for each {effect.name} in the area, {self.effects(effect.do) or 'do nothing'}"
            case parts.EachPlaced():
                each = f"of my {effect.name}" if effect.name else "mine in the area"
                return f"for each {each}, {self.effects(effect.do) or 'do nothing'}"
            case parts.Ask():
                return self.asking(effect)
            case parts.Learn():
                labels = (self.words.figures.get(each, each) for each in effect.figures)
                return f"learn {self.owner(role)} {_listed(labels)}"
            case parts.Remind():
                return f"remind me{f': “{effect.text}”' * bool(effect.text)}"
            case parts.TakeAction():
                action, by = self.words.actions.get(effect.action, effect.action), self.names[effect.by]
                return f"have {by} " * (by != "me") + action.format(whom)
            case parts.AllowAction():
                return f"give {whom} {self.words.allowances.get(effect.action, effect.action)} this turn"
            case parts.Special():
                return self.words.specials.get(effect.does, effect.does).format(whom)

    def so_far(self, amount: str) -> str:
        if amount.isdecimal():
            return self.distance(int(amount))
        return _so_much(amount, "metres" if self.words.in_metres else "hexes")

    def move(self, effect: parts.Move, whom: str) -> str:
        verb = "fly" if effect.flying else "move"
        heading = {"towards": "towards", "away": "away from", "beside": "to a hex beside"}.get(effect.heading)
        words = (
            verb if whom == "myself" else f"{'make' if effect.steered else 'let'} {whom} {verb}",
            f"up to {self.so_far(effect.amount)}" if effect.amount else "along it",
            "in a straight line" * effect.straight,
            f"{heading} {self.names[effect.of]}" if heading else "",
            "through units that are no larger" * effect.through,
            "(ignoring engagement)" * effect.ignores_engagement,
            "(which provokes reactions)" * effect.provokes,
        )
        return " ".join(filter(None, words))

    def asking(self, effect: parts.Ask) -> str:
        inner, by = copy(self), self.names[effect.by]
        if any(isinstance(each, choices.ChooseUnits) for each in effect.choose):
            inner.names = self.names | {"target": "the chosen", "them": self.names["target"]}
        chosen = _listed(map(inner.choice, effect.choose))
        return f"have {by} " * (by != "me") + f"choose {chosen}, then {inner.effects(effect.do)}"

    def save(self, effect: parts.Save, whom: str) -> str:
        name, inner = _a(self.words.saves.get(effect.save, effect.save)), copy(self)
        if effect.to == "target" and whom == "each target":
            inner.names = self.names | {"target": "it"}
        elif effect.to != "target":
            inner.names = self.names | {"target": self.names[effect.to]}
        passed = _listed(filter(None, ("half of that" * effect.half, inner.effects(effect.passed))))
        text = f"have {whom} " * (whom != "myself") + f"make {name} {'check' if effect.check else 'save'}"
        return (
            text + " against my own" * effect.contested + self.outcomes(passed, inner.effects(effect.failed))
        )

    def given(self, effect: parts.Apply) -> Iterator[str]:
        """An ability that another unit gets is quoted, since its "I" is that unit."""
        yield from (self.words.conditions.get(each, each) for each in effect.conditions)
        if effect.do:
            yield (
                _Wording(self.words, Ability("", when=effect.when, do=effect.do))
                .body()
                .removeprefix("always: ")
            )
        for ability in effect.abilities:
            text = _Wording(self.words, ability).body().removeprefix("always: ")
            yield text if self.names[effect.to] == "me" else f"“{text}”"

    def pending(self) -> str:
        use = self.ability.use
        event = self.words.events.get(use.on) if isinstance(use, Triggered) else None
        return event.pending if event else ""

    def amendment(self, effect: parts.Modification) -> str:
        match effect:
            case parts.Resist():
                return f"halve the {f'{effect.type} ' * bool(effect.type)}damage"
            case parts.Grant(trait="no_damage"):
                return "cancel the damage"
        text = (
            self.modification(effect)
            if isinstance(effect, parts.Modify)
            else f"“{self.modification(effect)}”"
        )
        whom = self.names["attacker" if concern_of(self.words, effect) == "attack" else "target"]
        return f"apply {text} this time" if whom == "me" else f"give {whom} {text} this time"

    def outcomes(self, passed: str, failed: str) -> str:
        texts = [f"on a {name}, {text}" for name, text in (("failure", failed), ("success", passed)) if text]
        return f" ({'; '.join(texts)})" if texts else ""

    def from_it(self, own: Iterable[Ability], beside: Iterable[Ability] = ()) -> list[str]:
        return [
            *(_Wording(self.words, each).body().removeprefix("always: ") for each in own),
            *(f"a unit beside it may “{_Wording(self.words, each).body()}”" for each in beside),
        ]

    def trap(self, effect: parts.Trap) -> str:
        later = _Wording(self.words, Ability("", use=Triggered("turn_start", whose="anyone")))
        where = f"within {self.distance(effect.reach)} of it" if effect.reach else "onto it"
        cause = f"{_ONE[effect.affects]} steps {where}" if effect.on_entering else "it is set off"
        rules = (
            f"when {cause}, {later.effects(effect.do) or 'it goes'}",
            *self.from_it(effect.abilities, effect.actions),
        )
        name = f"{effect.name or self.ability.name}{' in secret' * effect.secret}{_STARTS[effect.starts]}"
        return f"leave {name} ({'; '.join(rules)})"

    def catch(self, effect: parts.Catch) -> str:
        inner = copy(self)
        inner.names = self.names | {"target": "each target"}
        start = (self.names | {"placed": "it", "hex": "there", "left": "the hex just left"}).get(effect.at)
        area = {
            "rolling": f"a burst of {self.distance(effect.size)} where the line first nears someone",
            "chain": "the lines from one to the next",
        }.get(effect.shape) or (
            f"a {effect.shape} of {self.distance(effect.size)} from {start}" if start else "the area"
        )
        where = f" where {inner.tests(effect.where)}" if effect.where else ""
        return (
            f"catch {_ALL[effect.affects]} in {area}{where}, and {inner.effects(effect.do) or 'do nothing'}"
        )

    def area(self, effect: parts.LeaveArea) -> str:
        later = _Wording(self.words, Ability("", use=Triggered("turn_start", whose="anyone")))
        rules = (
            _listed(map(self.modification, effect.do)),
            effect.on_entering and f"on entering, {later.effects(effect.on_entering)}",
            effect.each_turn and f"on starting a turn there, {later.effects(effect.each_turn)}",
        )
        inside = "; ".join(str(rule) for rule in rules if rule)
        said = (
            f"for {_ALL[effect.affects]} inside: {inside}" if inside else "",
            _GROUND[effect.ground],
            _EDGES[effect.edge],
            *self.from_it(effect.abilities),
            f"as it ends, {later.effects(effect.on_ending)}" if effect.on_ending else "",
        )
        inside = f" ({'; '.join(filter(None, said))})" if any(said) else ""
        return f"leave {effect.name or self.ability.name} there{inside} {_until(effect.lasts, effect.turns, 'my')}"
