"""Abilities to start from, written in whichever words a game has."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from combat.abilities.definition import ability as parts
from combat.abilities.definition import simple_effects as simple
from combat.abilities.definition.ability import Ability, Apply
from combat.abilities.definition.choices import ChooseArea, ChooseHex, ChooseUnits
from combat.abilities.definition.counters import Counter
from combat.abilities.definition.modifications import Modify, Resist
from combat.abilities.definition.predicates import Figure
from combat.abilities.definition.uses import Activated, Limit, Passive, Spend, Triggered
from combat.abilities.editor.games import reader_of
from combat.engine.refusals import refusal_of
from combat.engine.ruleset import Ruleset


class Pattern(NamedTuple):
    title: str
    ability: Ability


def patterns(game: Ruleset[Any]) -> list[Pattern]:
    """One that needs something that the game lacks, such as saves, is left out."""
    reader = reader_of(game)
    return [each for each in _all(game) if not refusal_of(lambda: reader.require_sound(each.ability, ""))]  # noqa: B023


def _all(game: Ruleset[Any]) -> Iterator[Pattern]:
    vocabulary = reader_of(game).vocabulary
    near, far = (round(hexes * game.metres_per_hex) if vocabulary.in_metres else hexes for hexes in (2, 5))
    save = next(iter(vocabulary.saves), "")
    condition = "prone" if "prone" in vocabulary.conditions else next(iter(vocabulary.conditions), "")
    action, an_enemy, each_round = Activated(), (ChooseUnits("enemies", far),), Limit(per="round")

    yield Pattern(
        "When I am hit, strike back",
        Ability(
            "Riposte",
            use=Triggered("was_hit", optional=True),
            do=(simple.Damage("2", to="attacker"),),
            limit=each_round,
        ),
    )
    yield Pattern(
        "When I take damage, halve it",
        Ability(
            "Roll with it",
            use=Triggered("about_to_take_damage", optional=True),
            do=(Resist(),),
            limit=Limit(),
        ),
    )
    yield Pattern(
        "When I miss, roll again",
        Ability(
            "Second chance",
            use=Triggered("about_to_miss", optional=True),
            do=(simple.Reroll(),),
            limit=Limit(),
        ),
    )
    yield Pattern(
        "When I hit, do something more",
        Ability("Heavy blow", use=Triggered("hit"), do=(simple.Push(near),), limit=each_round),
    )
    yield Pattern(
        "When an ally is attacked, protect them",
        Ability(
            "Guardian",
            use=Triggered("attacked", "other_allies", near, optional=True),
            do=(Modify("attacks_against", "-1"),),
            limit=each_round,
        ),
    )
    yield Pattern(
        "When an enemy comes near, attack",
        Ability(
            "Sentinel",
            use=Triggered("entered", "enemies", near, optional=True),
            do=(simple.Attack(),),
            limit=each_round,
        ),
    )
    yield Pattern("A bonus that is always on", Ability("Keen eye", do=(Modify("attack"),)))
    yield Pattern(
        "A bonus while I am badly hurt",
        Ability("Last stand", when=(Figure("health", at_most=50),), do=(Modify("damage", "2"),)),
    )
    yield Pattern(
        "Allies within a distance get a bonus",
        Ability("Rallying presence", use=Passive("other_allies", near), do=(Modify("attack"),), public=True),
    )
    yield Pattern(
        "A pool of points to spend on attacks",
        Ability(
            "Focused shot",
            use=Triggered("attacking", optional=True),
            do=(Modify("attack", "points"),),
            spends=(Spend("Focus", 2, up_to=True),),
            counters=(Counter("Focus"),),
        ),
    )
    yield Pattern(
        "Mark an enemy",
        Ability(
            "Hunter's mark",
            use=action,
            choose=an_enemy,
            do=(Apply("Marked", lasts="scene", do=(Modify("attacks_against"),), exclusive=True),),
        ),
    )
    poison = Ability(
        "Poison", use=Triggered("turn_start"), do=(simple.Damage("Poisoned", to="me", ignores_armor=True),)
    )
    yield Pattern(
        "A condition of my own, with a number",
        Ability(
            "Venom",
            use=action,
            choose=an_enemy,
            do=(Apply("Poisoned", turns=3, value="2", stacks=True, abilities=(poison,)),),
        ),
    )
    yield Pattern(
        "Strengthen myself for a while",
        Ability(
            "Battle trance",
            use=action,
            do=(Apply(to="me", lasts="users_next_turn", do=(Modify("damage", "1d6"),)),),
            limit=Limit(),
        ),
    )
    yield Pattern(
        "Heal an ally",
        Ability(
            "Patch up", use=action, choose=(ChooseUnits("allies", near),), do=(simple.Heal(),), limit=Limit(2)
        ),
    )
    yield Pattern(
        "An enemy saves or suffers a condition",
        Ability(
            "Knock down",
            use=action,
            choose=an_enemy,
            do=(parts.Save(save, failed=(simple.GiveCondition(condition),)),),
        ),
    )
    blast = (ChooseArea("blast", near // 2 or 1, far),)
    burn = parts.Save(save, failed=(simple.Damage("2d6"),), half=True) if save else simple.Damage()
    yield Pattern("Damage an area", Ability("Firebomb", use=action, choose=blast, do=(burn,), limit=Limit()))
    yield Pattern(
        "An area that lasts",
        Ability(
            "Burning ground",
            use=action,
            choose=blast,
            do=(
                parts.LeaveArea(turns=2, on_entering=(simple.Damage("2"),), each_turn=(simple.Damage("2"),)),
            ),
            limit=Limit(),
        ),
    )
    beside = (ChooseHex(near // 2 or 1),)
    yield Pattern(
        "Raise a barrier",
        Ability(
            "Barricade",
            use=action,
            choose=(ChooseArea("line", near, far),),
            do=(parts.LeaveArea(lasts="scene", ground="barrier", edge="opaque"),),
            limit=Limit(),
        ),
    )
    yield Pattern(
        "Lay a mine",
        Ability(
            "Mine",
            use=action,
            choose=beside,
            do=(parts.Trap(do=(burn,), secret=True, affects="enemies"),),
            limit=Limit(2),
        ),
    )
    sting = Ability(
        "Sting", use=Triggered("turn_start", "enemies", near), do=(simple.Damage("2", to="them"),)
    )
    yield Pattern(
        "Deploy a drone",
        Ability(
            "Sentry",
            use=action,
            choose=(ChooseHex(far),),
            do=(parts.Deploy("Sentry", abilities=(sting,)),),
            limit=Limit(),
        ),
    )
    yield Pattern(
        "Teleport",
        Ability("Blink", use=action, choose=(ChooseHex(far),), do=(simple.Teleport(),), limit=Limit()),
    )
    yield Pattern(
        "Only text, for the table to rule on",
        Ability("Special trick", text="Say here what it does.", use=action, limit=Limit()),
    )
