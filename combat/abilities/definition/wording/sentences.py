"""A whole ability in words, and the pieces of that which cards and prompts show."""

import re

from combat.abilities.definition.ability import Ability
from combat.abilities.definition.uses import Activated, Limit, Spend, Triggered
from combat.abilities.definition.vocabulary import Vocabulary
from combat.abilities.definition.wording.effects import Wording
from combat.abilities.definition.wording.phrases import (
    listed,
)
from combat.engine.display import capitalised

_PERIODS = {
    "turn": "a turn",
    "round": "a round",
    "scene": "a fight",
    "rest": "between rests",
    "mission": "between full rests",
}


def sentence(vocabulary: Vocabulary, ability: Ability) -> str:
    use, body = ability.use, Wording(vocabulary, ability).body()
    costs = [spend_text(spend) for spend in ability.spends]
    if isinstance(use, Triggered) and use.cost:
        costs.append(vocabulary.reaction_costs.get(use.cost, use.cost).lower())
    opening = f"{vocabulary.cost(use.cost).label}: " if isinstance(use, Activated) else ""
    ending = (
        f"Costs {listed(costs)}" if costs else "",
        limit_text(ability.limit) if ability.limit else "",
    )
    return " ".join(f"{capitalised(each)}." for each in (opening + body, *ending) if each)


def summary(vocabulary: Vocabulary, ability: Ability) -> str:
    """What it does, without its cost or limits, which a button shows beside it."""
    return capitalised(Wording(vocabulary, ability).body()) + "." if ability.do else ""


def conditions_text(vocabulary: Vocabulary, ability: Ability) -> str:
    """Its tests, to follow "if"."""
    return Wording(vocabulary, ability).tests(ability.when)


def limit_text(limit: Limit) -> str:
    times = {1: "once", 2: "twice"}.get(limit.uses, f"{limit.uses} times")
    uses = (
        f"once {_PERIODS[limit.per]} for each target"
        if limit.each_target
        else f"{times} {_PERIODS[limit.per]}"
    )
    shared = f" (shared as {limit.shared})" if limit.shared else ""
    recharge = f"recharges on {limit.recharge}+" if limit.recharge else ""
    return ", ".join(filter(None, ((uses + shared) * bool(limit.uses or limit.each_target), recharge)))


def spend_text(spend: Spend) -> str:
    counter = re.sub(r"\b([Pp]oint)s$", r"\1", spend.counter) if spend.amount == 1 else spend.counter
    return f"{'up to ' * spend.up_to}{spend.amount} {counter}"
