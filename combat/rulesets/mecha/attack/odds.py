"""The opposed roll, how its margin becomes hits (M9), and the odds of each result."""

from functools import cache, lru_cache, partial
from typing import Literal, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from combat.abilities.definition.inspecting import every_effect
from combat.abilities.definition.simple_effects import AddToRoll, Reroll, SetOutcome
from combat.abilities.queries.listeners import orders_for, possible_listeners
from combat.abilities.queries.standing import Standing
from combat.abilities.records import Event, Result
from combat.abilities.resolution.odds import final_odds
from combat.dice.notation import parse
from combat.dice.odds import average, chances
from combat.dice.rolling import Roll
from combat.engine.checks import Modifier, Odds, Share, ToHit
from combat.engine.scene import Scene
from combat.hexes.coords import Hex
from combat.rulesets.mecha.attack.cover import with_cover_traits
from combat.rulesets.mecha.attack.modifiers import attack_modifiers, defence_modifiers
from combat.rulesets.mecha.attack.targeting import AimedAttack
from combat.rulesets.mecha.checks import DIE, roll_text, total_of
from combat.rulesets.mecha.conditions import immobilized_by
from combat.rulesets.mecha.damage.scenery import whole_of
from combat.rulesets.mecha.house_rules import HouseRules
from combat.rulesets.mecha.sheet.body_parts import BodyPart
from combat.rulesets.mecha.sheet.model import Sheet
from combat.rulesets.mecha.sheet.weapons import HITS_IN_A_KILL, IN_HITS, Weapon, counted

# Past this many rows, the chances of the higher numbers of hits are shown as one.
_MAX_ROWS = 10
# The margin that abilities call a critical hit. It does nothing by itself.
_CRITICAL_MARGIN = 5
# Abilities are followed through every pair of dice, so a die past this, one in ten thousand, counts as this.
_HIGHEST_FOLLOWED = 41

_ChangedSpread = tuple[tuple[float, ...], tuple[Modifier, ...]]


class Scoring(NamedTuple):
    """How a margin becomes hits. With `counts_tie`, the first hit needs no point of margin."""

    burst: int
    ties_hit: bool
    counts_tie: bool
    force: Literal["hit", "miss"] | None

    def hits(self, margin: int) -> int:
        missed = margin < 0 or (margin == 0 and not self.ties_hit)
        scored = 0 if missed else min(self.burst, margin + self.counts_tie)
        return scored if self.force is None else max(1, scored) if self.force == "hit" else 0

    def result(self, face: int, attack: int, defence: int) -> Result:
        fixed = None if self.force is None else self.force == "hit"
        return Result(face, attack, attack - defence - self._least, fixed, defence + _CRITICAL_MARGIN)

    def defence_in(self, result: Result) -> int:
        return result.total - result.margin - self._least

    def hits_in(self, result: Result) -> int:
        return max(1, self.hits(result.margin + self._least)) if result.succeeds else 0

    @property
    def _least(self) -> int:
        """The smallest margin that hits."""
        return 0 if self.ties_hit and self.counts_tie else 1


class OpposedRoll(Struct, frozen=True):
    """What each side adds to its die, for one weapon and one target. The preview and the roll both use it.

    `harm` is the share of the target's health that the first hit takes, and `further_harm` that of each
    one after it. `origin` is as in `Odds`.
    """

    weapon: Weapon
    called: BodyPart | None
    knockout: bool
    cover_is_set: bool
    attack: tuple[Modifier, ...]
    defence: tuple[Modifier, ...]
    defender_rolls: bool
    scoring: Scoring
    harm: float
    further_harm: float
    origin: Hex | None

    def with_abilities(self, scene: Scene[Sheet], standing: Standing) -> Self:
        if not standing.applied:
            return self
        values = scene.rules(HouseRules).modifiers
        attack = (
            self.attack
            if self.cover_is_set
            else with_cover_traits(values, self.weapon, self.attack, standing)
        )
        return replace(
            self,
            attack=(*attack, *standing.modifiers("attack", "attacks_against")),
            defence=(*self.defence, *standing.modifiers("defence")),
        )

    def odds(self, scene: Scene[Sheet], event: Event, standing: Standing) -> Odds:
        """The `standing` has the event's effects, whose modifiers are already in the roll."""
        defence, is_burst = total_of(self.defence), self.scoring.burst > 1
        spread, reasons = self.hit_chances(scene, event)
        further_hits = sum(hits * chance for hits, chance in enumerate(spread[1:]))
        return Odds(
            attacker=event.attacker,
            target=event.target,
            weapon=self.weapon.name,
            modifiers=(*self.attack, *reasons),
            chance=min(1.0, round(sum(spread[1:]), 9)),
            roll=roll_text(total_of(self.attack)),
            against=roll_text(defence) if self.defender_rolls else f"a flat {defence}",
            damage=_damage_text(self.weapon, standing, is_burst),
            spread=_shares(spread) if is_burst else (),
            harm=min(1.0, self.harm * sum(spread[1:]) + self.further_harm * further_hits),
            origin=self.origin,
        )

    def shown(self, result: Result) -> ToHit:
        defence = self.scoring.defence_in(result) - total_of(self.defence)
        return ToHit(
            result.face - result.margin,
            _exploded("attack", result.face),
            _exploded("defence", defence) if self.defender_rolls else None,
        )

    def hit_chances(self, scene: Scene[Sheet], event: Event) -> _ChangedSpread:
        """The chance of each number of hits, starting with none, and the abilities that have changed it."""
        net_bonus = total_of(self.attack) - total_of(self.defence)
        return self._changed_spread(scene, event) or (
            _hit_chances(self.scoring, net_bonus, self.defender_rolls),
            (),
        )

    def _changed_spread(self, scene: Scene[Sheet], event: Event) -> _ChangedSpread | None:
        """With the abilities that change the roll unasked. A reroll keeps the defender's die."""
        if not _may_be_changed(scene, event):
            return None
        # The card asks for every called shot, and most of them have the same modifier.
        event, totals = replace(event, effects=()), (total_of(self.attack), total_of(self.defence))
        key = (
            "mecha odds",
            type(scene),
            event.attacker,
            event.target,
            event.kinds,
            totals,
            self.defender_rolls,
            self.scoring,
        )
        return scene.state.remember(key, partial(self._followed_through, scene, event))

    def _followed_through(self, scene: Scene[Sheet], event: Event) -> _ChangedSpread | None:
        spread, reasons = [0.0] * (self.scoring.burst + 1), dict[Modifier, None]()
        for die, share in (_faces() if self.defender_rolls else {0: 1.0}).items():
            outcomes = partial(self._outcomes, die + total_of(self.defence))
            final = final_odds(scene, event, outcomes)
            reasons |= dict.fromkeys(final.reasons if final else ())
            for result, chance in (final.outcomes if final else outcomes()).items():
                spread[self.scoring.hits_in(result)] += share * chance
        return (tuple(spread), tuple(reasons)) if reasons else None

    def _outcomes(self, defence: int) -> dict[Result, float]:
        bonus = total_of(self.attack)
        return {self.scoring.result(face, face + bonus, defence): each for face, each in _faces().items()}


def opposed_roll(
    scene: Scene[Sheet], aimed: AimedAttack, by_hand: Modifier | None, force: Literal["hit", "miss"] | None
) -> OpposedRoll:
    """Before abilities."""
    rules, weapon = scene.rules(HouseRules), aimed.weapon
    counts_tie = weapon.fire == "single" or rules.bursts_hit_on_a_tie
    on_torso = aimed.called is not None and aimed.called.kind == "torso"
    in_hits = average(weapon.damage) * IN_HITS[weapon.measure]
    return OpposedRoll(
        weapon,
        whole_of(aimed.target.sheet) if aimed.target.is_scenery else aimed.called,
        aimed.knockout,
        cover_is_set=aimed.cover is not None,
        attack=(*attack_modifiers(scene, aimed), *([by_hand] if by_hand else [])),
        defence=tuple(defence_modifiers(scene, aimed.target)),
        defender_rolls=not aimed.target.is_scenery
        and (rules.immobilized_roll_defence or immobilized_by(scene, aimed.target) is None),
        scoring=Scoring(aimed.burst, rules.ties_hit, counts_tie, force),
        harm=share_of_health(aimed.target.sheet, in_hits, weapon.ap, on_torso),
        further_harm=share_of_health(
            aimed.target.sheet, in_hits, weapon.ap, on_torso and weapon.fire == "autofire"
        ),
        origin=None if aimed.attacker.at in aimed.origin.hexes else aimed.origin.hexes[0],
    )


def share_of_health(sheet: Sheet, in_hits: float, ap: bool = False, on_torso: bool = False) -> float:
    """Estimate the share of its health that one hit takes. A hit not called on the torso counts for a third."""
    each = in_hits
    if not sheet.is_person:
        # Dice seldom come to twice their average, so less than half a Kill is taken for none.
        each = each / HITS_IN_A_KILL if 2 * each >= HITS_IN_A_KILL else 0
    torso = sheet.locations["torso"]
    # Wearing armour down is worth something even when nothing gets through.
    through = max(each - torso.armor / (2 if ap else 1), min(each, 1) / 2)
    return through / max(1, torso.kills) / (1 if on_torso else 3)


def _exploded(purpose: str, total: int) -> Roll:
    """The faces that an exploding die must have shown to come to this."""
    sides = parse(DIE).terms[0].sides
    tops, last = divmod(total - 1, sides)
    return Roll(purpose, sides, (*[sides] * tops, last + 1))


def _damage_text(weapon: Weapon, standing: Standing, is_burst: bool) -> str:
    measure = standing.damage_type()
    text = f"{weapon.damage} {measure.title()}" if measure else weapon.damage_text
    for each, amount in standing.amounts("damage"):
        text += f" + {amount} ({each.label})".replace("+ -", "− ", 1)
    traits = {
        "half_damage": "halved",
        "armor_piercing": "armour-piercing",
        "ignores_armor": "ignoring armour",
    }
    notes = (f", {words} ({cause})" for name, words in traits.items() if (cause := standing.trait(name)))
    return text + " a hit" * is_burst + "".join(notes)


def _may_be_changed(scene: Scene[Sheet], event: Event) -> bool:
    """A quick test, which spares most attacks from going through every pair of dice."""
    either = (replace(event, phase="rolled", result=Result(0, 0, margin)) for margin in (-1, 0))
    return any(
        isinstance(effect, Reroll | AddToRoll | SetOutcome) and orders_for(scene, held) == "always"
        for each in either
        for held, _ in possible_listeners(scene, each)
        for effect in every_effect(held.ability.do)
    )


@cache
def _faces() -> dict[int, float]:
    faces = {face: chance for face, chance in chances(DIE).items() if face < _HIGHEST_FOLLOWED}
    return faces | {_HIGHEST_FOLLOWED: 1 - sum(faces.values())}


@lru_cache(maxsize=1024)
def _hit_chances(scoring: Scoring, net_bonus: int, defender_rolls: bool) -> tuple[float, ...]:
    """The chance of each number of hits, starting with none."""
    spread = [0.0] * (scoring.burst + 1)
    for margin, chance in chances(f"{DIE} - {DIE}" if defender_rolls else DIE).items():
        spread[scoring.hits(margin + net_bonus)] += chance
    return tuple(spread)


def _shares(spread: tuple[float, ...]) -> tuple[Share, ...]:
    shares = [Share(counted(hits, "hit") if hits else "Miss", chance) for hits, chance in enumerate(spread)]
    if len(shares) > _MAX_ROWS + 1:
        shares[_MAX_ROWS:] = [Share(f"{_MAX_ROWS}+ hits", sum(spread[_MAX_ROWS:]))]
    return tuple(shares)
