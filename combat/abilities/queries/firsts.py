"""The test "first". An attack that passes one carries its key among its kinds, and its user's sheet counts it."""

from collections.abc import Iterator, Sequence
from typing import Any

from combat.abilities.definition.predicates import First
from combat.abilities.queries.holding import FIRST, held_by, is_heard
from combat.abilities.queries.testing import holds
from combat.abilities.records import Event
from combat.abilities.rules import rules_of
from combat.engine.scene import Scene
from combat.engine.state import Unit


def firsts_among(
    scene: Scene[Any], attacker: Unit[Any], rolls: Sequence[Event]
) -> Iterator[tuple[First, str]]:
    """Each such test of the attacker's that one of an attack's rolls passes, with that roll's target."""
    for held in held_by(scene, attacker) if is_heard(scene, FIRST) else ():
        for test in held.ability.when:
            if isinstance(test, First) and not rules_of(scene).usage(attacker, test.key).used:
                passing = (
                    each for each in rolls if holds(scene, held.context(attacker.id, each), test.tests)
                )
                if roll := next(passing, None):
                    yield test, roll.target
