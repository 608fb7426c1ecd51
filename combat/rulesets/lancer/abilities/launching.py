"""With the trait "launcher", each grenade and mine has a second ability, which reaches further."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from combat.abilities.definition.ability import Ability, Trap
from combat.abilities.definition.choices import ChooseArea, ChooseHex, ChooseUnits
from combat.abilities.definition.uses import Activated, Limit
from combat.rulesets.lancer.abilities.granting import granting

LAUNCHED = " (launched)"
_RANGE = 15


def launched(abilities: Sequence[Ability]) -> Iterator[Ability]:
    """A grenade is the other use of an item that lays mines."""
    for launcher in granting(abilities, "launcher")[:1]:
        limit = Limit(per="round", shared=launcher.name)
        charges = {each.item for each in abilities if each.item and _lays_mine(each)}
        for each in abilities:
            if isinstance(each.use, Activated) and (each.item in charges or _lays_mine(each)):
                match each.choose:
                    case (ChooseArea() | ChooseHex() | ChooseUnits() as aim, *rest):
                        further = (replace(aim, range=_RANGE), *rest)
                        name, key = each.name[:68] + LAUNCHED, each.key + LAUNCHED
                        yield replace(each, name=name, id=key, choose=further, limit=limit, counters=())


def _lays_mine(ability: Ability) -> bool:
    return any(isinstance(each, Trap) and each.secret for each in ability.do)
