"""Trying an ability: find a small fight in which it goes off, and play that fight with it and without."""

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from combat.abilities.definition.ability import Ability
from combat.abilities.definition.uses import Activated, Passive, Triggered
from combat.abilities.definition.wording.sentences import conditions_text
from combat.abilities.editor.games import reader_of
from combat.abilities.editor.situations import Situation, lend, prepare, situations, subject_of
from combat.abilities.editor.sparring import ALLY, DUMMY, ME, Sparring
from combat.abilities.rules import rules_of
from combat.engine import commands as do
from combat.engine.checks import Odds
from combat.engine.log import Entry
from combat.engine.refusals import Refusal
from combat.engine.ruleset import FOR_PLAYERS, Ruleset
from combat.engine.state import PARTY, State, Turn, Unit
from combat.hexes.arcs import facing_towards
from combat.hexes.board import Board, Cell
from combat.hexes.coords import ORIGIN, Hex
from combat.work import WorkLimit, WorkStopped

SECONDS = 4.0
_RADIUS = 14
_DISTANCES = (3, 1, 7)
# Most abilities go off in the first few rolls, so every situation gets those before any gets more.
_SEEDS = (range(4), range(4, 24))
_MOST_DUMMIES = 3
_PAIRS = ((ME, DUMMY), (DUMMY, ME), (ALLY, DUMMY), (DUMMY, ALLY))


class Comparison(Struct, frozen=True):
    """One attack's odds. They are from `afterwards` if it is what the ability has left behind that changes them."""

    title: str
    without: Odds | None
    with_it: Odds | None
    afterwards: bool = False


class Trial(NamedTuple):
    """`entries` tell of the fight with the ability, and `entries_without` of the same dice without it."""

    went_off: bool
    verdict: str
    setting: str = ""
    entries: tuple[Entry, ...] = ()
    entries_without: tuple[Entry, ...] = ()
    odds: tuple[Comparison, ...] = ()


def tried(
    game: Ruleset[Any],
    ability: Ability,
    sheet: dict[str, Any] | None = None,
    house_rules: Struct | None = None,
    seed: int = 0,
    seconds: float = SECONDS,
) -> Trial:
    """`sheet` is its owner's, without the ability, and is tried rested. A wrong one raises a `Refusal`."""
    search = _Search(game, ability, sheet, house_rules or game.house_rules_type())
    try:
        with WorkLimit(seconds).applied():
            return search.run(seed * _SEEDS[-1].stop)
    except WorkStopped:
        return Trial(
            False, f"{ability.name} had not gone off when the trial ran out of time.{search.reason()}"
        )


class _Search:
    def __init__(
        self, game: Ruleset[Any], ability: Ability, sheet: dict[str, Any] | None, house_rules: Struct
    ) -> None:
        self.game, self.ability, self.house_rules, self.refusal = game, ability, house_rules, ""
        made = sorted(game.library().ready_made, key=lambda each: each.group != FOR_PLAYERS)
        # A test may ask for a weapon or a kind of unit that the first lacks.
        sheets = [each.sheet for each in made[: _MOST_DUMMIES if ability.when else 1]] or [{}]
        self.plain_sheets = [replace(game.read_sheet(each), abilities=()) for each in sheets]
        self.own = None
        if sheet is not None:
            own = game.read_sheet(sheet)
            own = game.rested(game._revived(own) if game._is_dead(own) else own)
            self.own = replace(
                own, abilities=tuple(each for each in own.abilities if each.key != ability.key)
            )

    def run(self, first_seed: int) -> Trial:
        name, played, first = self.ability.name, 0, None
        hopeful: list[tuple[Sparring, str, Situation]] = []
        is_constant = isinstance(self.ability.use, Passive) and not self.ability.when
        for seeds in _SEEDS[:1] if is_constant else _SEEDS:
            for opening, setting, situation in hopeful[:] if played else self._candidates():
                for seed in seeds:
                    fight = self._played(opening, situation, first_seed + seed)
                    played, first = played + 1, first or (setting, tuple(fight.entries))
                    self.refusal = self.refusal or fight.refusal
                    if self._was_resisted(fight) and seed != seeds[-1]:
                        continue
                    if self._went_off(opening, situation, first_seed + seed, fight):
                        return self._report(opening, setting, situation, first_seed + seed, fight)
                    if not any(entry.rolls for entry in fight.entries):
                        break
                else:
                    hopeful.append((opening, setting, situation))
        fights = "1 small fight" if played == 1 else f"{played} small fights"
        verdict = "changed nothing" if isinstance(self.ability.use, Passive) else "never went off"
        return Trial(False, f"{name} {verdict} in {fights}.{self.reason()}", *(first or ()))

    def reason(self) -> str:
        if isinstance(self.ability.use, Activated) and self.refusal:
            return f" {self.refusal}"
        if self.ability.when:
            return f" It works only if {conditions_text(reader_of(self.game).vocabulary, self.ability)}."
        if self.ability.spends:
            return " Check that the sheet has enough of what it spends."
        return " It may need a situation that the trial cannot bring about."

    def _candidates(self) -> Iterator[tuple[Sparring, str, Situation]]:
        for plain, distance in product(self.plain_sheets, _DISTANCES):
            opening = self._opening(plain, distance)
            notes = prepare(opening, self.ability)
            me, dummy = (opening.state.units[key] for key in (ME, DUMMY))
            apart = opening.scene.distance(me, dummy)
            setting = " ".join((f"The dummy stands {apart} hex{'es' * (apart != 1)} away.", *notes))
            yield from (
                (opening, setting, each) for each in situations(self._armed(opening, 0), self.ability)
            )

    def _opening(self, plain: Any, distance: int) -> Sparring:
        """The three units in place, none of whom has the ability yet."""
        board = Board(metres_per_hex=self.game.metres_per_hex).with_cells(
            dict.fromkeys(ORIGIN.within(_RADIUS), Cell())
        )
        state: State[Any] = State(
            name="Trial", ruleset=self.game.id, house_rules=self.house_rules, board=board
        )
        fight, use = Sparring(self.game, state, 0), self.ability.use
        places = {ME: ORIGIN, ALLY: Hex(0, 1), DUMMY: Hex(distance, 0)}
        if isinstance(use, Triggered) and use.on == "entered":
            outside = rules_of(fight.scene).hexes(fight.scene, use.within or 0) + distance
            places[subject_of(self.ability)] = Hex(min(_RADIUS - 2, outside), -1)
        for key, name in ((ME, "Hero"), (ALLY, "Ally"), (DUMMY, "Dummy")):
            unit = Unit(
                id=key,
                name=name,
                side="enemies" if key == DUMMY else PARTY,
                at=places[key],
                facing=facing_towards(places[key], places[ME if key == DUMMY else DUMMY], 0),
                sheet=self.own if key == ME and self.own is not None else plain,
                orders="never",
                orders_by_ability={self.ability.key: "always"},
            )
            unit = replace(unit, at=fight.scene.free_hex_near(unit))
            fight.state = replace(fight.state, units=fight.state.units | {key: unit})
        if fight.scene.defeated(fight.state.units[ME]):
            raise Refusal("defeated", "This sheet is out of the fight. Try the ability on a plain one.")
        return fight

    def _armed(self, opening: Sparring, seed: int, has_it: bool = True) -> Sparring:
        me = opening.state.units[ME]
        sheet = replace(me.sheet, abilities=(*me.sheet.abilities, *[self.ability] * has_it))
        units = opening.state.units | {ME: replace(me, sheet=sheet)}
        return Sparring(self.game, replace(opening.state, units=units), seed)

    def _played(self, opening: Sparring, situation: Situation, seed: int, has_it: bool = True) -> Sparring:
        fight = self._armed(opening, seed, has_it)
        lend(fight, situation)
        order = tuple(dict.fromkeys((situation.unit, DUMMY, ME, ALLY)))
        fight.state = replace(fight.state, turn=Turn(mode="fixed", order=order))
        fight.send(do.StartCombat())
        if situation.offer:
            fight.act(situation.unit, situation.offer, situation.targets)
        else:
            fight.send(do.EndTurn())
            fight.pass_turn_to(situation.unit)
        return fight

    def _was_resisted(self, fight: Sparring) -> bool:
        """A use that misses, or that is saved against, shows less than one that works."""
        return isinstance(self.ability.use, Activated) and any(
            (entry.check and entry.check.unit == DUMMY and entry.check.passed)
            or (entry.attack and not entry.attack.hit)
            for entry in fight.entries
        )

    def _went_off(self, opening: Sparring, situation: Situation, seed: int, fight: Sparring) -> bool:
        name = self.ability.name
        if isinstance(self.ability.use, Passive):
            return fight.entries != self._played(opening, situation, seed, has_it=False).entries
        return any(
            entry.ability == name
            or f" uses {name}." in entry.words
            or (entry.attack is not None and entry.attack.odds.weapon == name)
            for entry in fight.entries
        )

    def _report(
        self, opening: Sparring, setting: str, situation: Situation, seed: int, fight: Sparring
    ) -> Trial:
        without = self._played(opening, situation, seed, has_it=False)
        before = _compared(self._armed(opening, seed, has_it=False), self._armed(opening, seed), situation)
        odds = [each for each in before if _differs(each)] or _as_rolled(without, fight)
        if fight.state.lasting or any(unit.timers for unit in fight.state.units.values()):
            after = [replace(each, afterwards=True) for each in _compared(without, fight, situation)]
            odds = odds or [each for each in after if _differs(each)]
            for each in (fight, without):
                _exchange_attacks(each)
        verdict = "made a difference" if isinstance(self.ability.use, Passive) else "went off"
        return Trial(
            True,
            f"{self.ability.name} {verdict}.",
            setting,
            tuple(fight.entries),
            tuple(without.entries),
            tuple(odds or before[:1]),
        )


def _exchange_attacks(fight: Sparring) -> None:
    """Shows what the ability has left behind at work."""
    for unit, target in ((DUMMY, ME), (ME, DUMMY)):
        if not any(fight.scene.defeated(fight.state.units[key]) for key in (unit, target)):
            for offer in list(fight.attacks(unit, target))[:1]:
                fight.act(unit, offer, (target,))


def _compared(without: Sparring, with_it: Sparring, situation: Situation) -> list[Comparison]:
    comparisons = []
    for unit, target in _PAIRS:
        plain, changed = without.attacks(unit, target), with_it.attacks(unit, target)
        is_the_one = unit == situation.unit and situation.offer in changed
        if offer := situation.offer if is_the_one else next(iter(plain or changed), None):
            title = _title(with_it, (changed | plain)[offer])
            comparisons.append(Comparison(title, plain.get(offer), changed.get(offer)))
    return comparisons


def _as_rolled(without: Sparring, with_it: Sparring) -> list[Comparison]:
    """No preview counts a reaction to an attack's being declared, but the attack itself does."""
    plain, changed = (
        [each.attack.odds for each in fight.entries if each.attack] for fight in (without, with_it)
    )
    pairs = [
        Comparison(_title(with_it, new), old, new) for old, new in zip(plain[:1], changed[:1], strict=False)
    ]
    return [each for each in pairs if plain[0].attacker == changed[0].attacker and _differs(each)]


def _title(fight: Sparring, odds: Odds) -> str:
    attacker, target = (fight.state.units[key].name for key in (odds.attacker, odds.target))
    return f"{attacker} attacks {target} with {odds.weapon}"


def _differs(comparison: Comparison) -> bool:
    """The share of health that it takes is left out, since the two fights may have dealt different damage."""
    without, with_it = (each and replace(each, harm=0) for each in (comparison.without, comparison.with_it))
    return without != with_it
