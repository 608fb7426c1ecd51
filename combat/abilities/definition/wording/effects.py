"""Effects in words, with the abilities that they hold."""

from collections.abc import Iterable, Iterator
from copy import copy

from combat.abilities.definition import ability as parts
from combat.abilities.definition import choices
from combat.abilities.definition import simple_effects as simple
from combat.abilities.definition.ability import Ability, Effect
from combat.abilities.definition.facts import concern_of
from combat.abilities.definition.fields import Role
from combat.abilities.definition.modifications import Grant, Immune, Modification, Modify, Resist, Retype
from combat.abilities.definition.uses import Activated, Passive, Triggered
from combat.abilities.definition.wording.phrases import (
    ALL,
    ONE,
    listed,
    signed,
    so_much,
    until_text,
    with_article,
)
from combat.abilities.definition.wording.predicates import PredicateWording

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


class Wording(PredicateWording):
    def body(self) -> str:
        ability, use = self.ability, self.ability.use
        tests = f"if {self.tests(ability.when)}" if ability.when else ""
        doing = self.effects(ability.do) or "the table decides what happens"
        if isinstance(use, Passive):
            whom = "" if use.affects == "me" else f"for {ALL[use.affects]}{self.within(use.within)}"
            opening = ", ".join(filter(None, (whom, tests))) or "always"
            return f"{opening}: {doing}"
        chosen = listed(map(self.choice, ability.choose))
        if isinstance(use, Activated) and use.attack:
            doing = f"make {self.words.attack_roll}, and on a hit {doing}"
        doing = f"choose {chosen}, then {doing}" if chosen else doing
        if not isinstance(use, Triggered):
            return ", ".join(filter(None, (tests, doing)))
        event = self.words.events.get(use.on)
        if event is None or use.whose == "me":
            when = event.mine if event else use.on
        elif use.on == "entered":
            when = f"{ONE[use.whose]} comes{self.within(use.within)}"
        else:
            when = f"{ONE[use.whose]}{self.within(use.within)} {event.theirs}"
        return ", ".join(filter(None, (f"when {when}", tests, f"I may {doing}" if use.optional else doing)))

    def effects(self, effects: Iterable[Effect]) -> str:
        return listed(map(self.effect, effects))

    def modification(self, effect: Modification) -> str:
        match effect:
            case Modify():
                stat = self.words.stats.get(effect.stat)
                return f"{signed(effect.amount)} to {stat.label if stat else effect.stat}"
            case Grant():
                trait = self.words.traits.get(effect.trait)
                return trait.label if trait else effect.trait
            case Resist():
                return f"half damage taken{f' of the {effect.type} type' * bool(effect.type)}"
            case Immune():
                name = self.words.conditions.get(effect.condition, effect.condition)
                return f"immunity to {name}{' from others' * effect.from_others}"
            case Retype():
                return f"attacks deal {effect.type} damage"

    def effect(self, effect: Effect) -> str:
        if isinstance(effect, Modification):
            return (
                self.modification(effect) if isinstance(self.ability.use, Passive) else self.amendment(effect)
            )
        role: Role = getattr(effect, "to", "me")
        whom = "myself" if self.names[role] == "me" else self.names[role]
        whose = "my" if whom == "myself" else "its"
        match effect:
            case simple.Reroll():
                return "have it rolled again" + f", keeping the {effect.keep}" * (effect.keep != "second")
            case simple.AddToRoll():
                return f"change the roll by {signed(effect.amount)}"
            case simple.SetOutcome(succeeds=True, critical=True):
                return "make it a critical hit"
            case simple.SetOutcome():
                is_attack = "attack" in self.pending()
                return f"make it {(('fail', 'pass'), ('miss', 'hit'))[is_attack][effect.succeeds]}"
            case simple.Damage():
                kind = self.words.damage_types.get(effect.type) or next(
                    iter(self.words.damage_types.values())
                )
                how = (
                    ", ignoring armour" * effect.ignores_armor
                    + ", which nothing lessens" * effect.unstoppable
                )
                return f"deal {so_much(effect.amount, kind)} to {whom}{how}"
            case simple.Heal():
                kind = self.words.healing.get(effect.type) or next(iter(self.words.healing.values()))
                if kind in self.words.damage_types.values():
                    return f"restore {so_much(effect.amount, kind)} to {whom}"
                return f"give {whom} {so_much(effect.amount, kind)}"
            case simple.GiveCondition():
                name = self.words.conditions.get(effect.condition, effect.condition)
                if other := self.words.conditions.get(effect.as_long_as):
                    return f"give {whom} {name} for as long as {whose} {other} lasts"
                return f"give {whom} {name} {until_text(effect.lasts, effect.turns, whose)}"
            case simple.Clear():
                return (
                    f"end {self.words.conditions.get(effect.name, effect.name)} on {whom}"
                    + " if I gave it" * effect.mine
                    + " unless self-inflicted" * effect.unless_own
                )
            case parts.Apply():
                name = " ".join(filter(None, (effect.name or self.ability.name, effect.value)))
                until = until_text(effect.lasts, effect.turns, whose) + ", or until it counts" * effect.once
                events = (self.words.events[each] for each in effect.ends_on if each in self.words.events)
                ends = listed(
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
            case simple.Push():
                far = self.so_far(effect.amount) if effect.amount else self.distance(effect.distance)
                way = f" {'towards' if effect.pull else 'away from'} {self.names[effect.of]}" * (
                    effect.of != "me"
                )
                way = " in any direction" if effect.anywhere else way
                return f"{'pull' if effect.pull else 'push'} {whom} {far}{way}"
            case simple.Move():
                return self.move(effect, whom)
            case simple.Teleport(swap=True):
                return f"change places with {whom}"
            case simple.Teleport(towards=True, amount=str(amount)):
                return f"teleport {whom} {self.so_far(amount)} straight towards me"
            case simple.Teleport():
                where = f"up to {self.so_far(effect.amount)}" if effect.amount else "there"
                beside = f", to a hex beside {self.names[effect.beside]}" if effect.beside else ""
                return f"teleport {whom} {where}{beside}{', where I choose' * effect.steered}"
            case simple.Attack():
                is_kind = effect.weapon in self.words.kinds
                weapon = with_article(f"{effect.weapon} weapon") if is_kind else effect.weapon
                weapon = "the same weapon" if effect.same_weapon else weapon
                changes = f" ({listed(map(self.modification, effect.do))})" * bool(effect.do)
                return f"attack {whom}" + f" with {weapon}" * bool(weapon) + changes
            case parts.Around():
                inner = copy(self)
                inner.names = self.names | {"target": "each"}
                near = f"{ALL[effect.affects]}{self.within(effect.range)} of {self.names[effect.of]}"
                return f"(for {near}, {inner.effects(effect.do) or 'do nothing'})"
            case simple.ChangeCounter() if effect.set:
                return f"set {self.owner(role)} {effect.counter} to {effect.amount}"
            case simple.ChangeCounter():
                return f"change {self.owner(role)} {effect.counter} by {signed(effect.amount)}"
            case parts.Deploy():
                rules = self.from_it(effect.abilities, effect.actions)
                return (
                    f"deploy {effect.name} there{_STARTS[effect.starts]}"
                    + f" ({'; '.join(rules)})" * bool(rules)
                )
            case parts.Trap():
                return self.trap(effect)
            case simple.SetOff():
                return "set it off"
            case simple.Remove():
                return f"take {effect.name or 'it'} off the map"
            case parts.Catch():
                return self.catch(effect)
            case parts.AtHexes():
                near = "in the area" if effect.near == "area" else f"near {self.names[effect.near]}"
                hexes = "a hex" if effect.count == 1 else f"up to {effect.count} hexes"
                return f"pick {hexes} {near} and {self.effects(effect.do) or 'do nothing'}"
            case simple.Strike():
                kind = self.words.damage_types.get(effect.type) or next(
                    iter(self.words.damage_types.values())
                )
                whom = self.names["target"] if effect.blast is None else "everyone in it"
                return f"attack {whom} for {so_much(effect.amount, kind)}" + f" times {effect.times}" * (
                    effect.times != "1"
                )
            case parts.EachPlaced() if effect.in_area and effect.name:
                return f"for each {effect.name} in the area, {self.effects(effect.do) or 'do nothing'}"
            case parts.EachPlaced():
                each = f"of my {effect.name}" if effect.name else "mine in the area"
                return f"for each {each}, {self.effects(effect.do) or 'do nothing'}"
            case parts.Ask():
                return self.asking(effect)
            case simple.Learn():
                labels = (self.words.figures.get(each, each) for each in effect.figures)
                return f"learn {self.owner(role)} {listed(labels)}"
            case simple.Remind():
                return f"remind me{f': “{effect.text}”' * bool(effect.text)}"
            case simple.TakeAction():
                action, by = self.words.actions.get(effect.action, effect.action), self.names[effect.by]
                return f"have {by} " * (by != "me") + action.format(whom)
            case simple.AllowAction():
                return f"give {whom} {self.words.allowances.get(effect.action, effect.action)} this turn"
            case simple.Special():
                return self.words.specials.get(effect.does, effect.does).format(whom)

    def move(self, effect: simple.Move, whom: str) -> str:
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
        chosen = listed(map(inner.choice, effect.choose))
        return f"have {by} " * (by != "me") + f"choose {chosen}, then {inner.effects(effect.do)}"

    def save(self, effect: parts.Save, whom: str) -> str:
        name, inner = with_article(self.words.saves.get(effect.save, effect.save)), copy(self)
        if effect.to == "target" and whom == "each target":
            inner.names = self.names | {"target": "it"}
        elif effect.to != "target":
            inner.names = self.names | {"target": self.names[effect.to]}
        passed = listed(filter(None, ("half of that" * effect.half, inner.effects(effect.passed))))
        text = f"have {whom} " * (whom != "myself") + f"make {name} {'check' if effect.check else 'save'}"
        return (
            text + " against my own" * effect.contested + self.outcomes(passed, inner.effects(effect.failed))
        )

    def given(self, effect: parts.Apply) -> Iterator[str]:
        """An ability that another unit gets is quoted, since its "I" is that unit."""
        yield from (self.words.conditions.get(each, each) for each in effect.conditions)
        if effect.do:
            yield (
                Wording(self.words, Ability("", when=effect.when, do=effect.do))
                .body()
                .removeprefix("always: ")
            )
        for ability in effect.abilities:
            text = Wording(self.words, ability).body().removeprefix("always: ")
            yield text if self.names[effect.to] == "me" else f"“{text}”"

    def pending(self) -> str:
        use = self.ability.use
        event = self.words.events.get(use.on) if isinstance(use, Triggered) else None
        return event.pending if event else ""

    def amendment(self, effect: Modification) -> str:
        match effect:
            case Resist():
                return f"halve the {f'{effect.type} ' * bool(effect.type)}damage"
            case Grant(trait="no_damage"):
                return "cancel the damage"
        text = self.modification(effect) if isinstance(effect, Modify) else f"“{self.modification(effect)}”"
        whom = self.names["attacker" if concern_of(self.words, effect) == "attack" else "target"]
        return f"apply {text} this time" if whom == "me" else f"give {whom} {text} this time"

    def outcomes(self, passed: str, failed: str) -> str:
        texts = [f"on a {name}, {text}" for name, text in (("failure", failed), ("success", passed)) if text]
        return f" ({'; '.join(texts)})" if texts else ""

    def from_it(self, own: Iterable[Ability], beside: Iterable[Ability] = ()) -> list[str]:
        return [
            *(Wording(self.words, each).body().removeprefix("always: ") for each in own),
            *(f"a unit beside it may “{Wording(self.words, each).body()}”" for each in beside),
        ]

    def trap(self, effect: parts.Trap) -> str:
        later = Wording(self.words, Ability("", use=Triggered("turn_start", whose="anyone")))
        where = f"within {self.distance(effect.reach)} of it" if effect.reach else "onto it"
        cause = f"{ONE[effect.affects]} steps {where}" if effect.on_entering else "it is set off"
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
        return f"catch {ALL[effect.affects]} in {area}{where}, and {inner.effects(effect.do) or 'do nothing'}"

    def area(self, effect: parts.LeaveArea) -> str:
        later = Wording(self.words, Ability("", use=Triggered("turn_start", whose="anyone")))
        rules = (
            listed(map(self.modification, effect.do)),
            effect.on_entering and f"on entering, {later.effects(effect.on_entering)}",
            effect.each_turn and f"on starting a turn there, {later.effects(effect.each_turn)}",
        )
        inside = "; ".join(str(rule) for rule in rules if rule)
        said = (
            f"for {ALL[effect.affects]} inside: {inside}" if inside else "",
            _GROUND[effect.ground],
            _EDGES[effect.edge],
            *self.from_it(effect.abilities),
            f"as it ends, {later.effects(effect.on_ending)}" if effect.on_ending else "",
        )
        inside = f" ({'; '.join(filter(None, said))})" if any(said) else ""
        return f"leave {effect.name or self.ability.name} there{inside} {until_text(effect.lasts, effect.turns, 'my')}"
