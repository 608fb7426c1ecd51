"""Resting a campaign's characters, bringing the dead back, and telling the table."""

import hashlib
import textwrap
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import msgspec

from combat.engine.commands import Actor
from combat.engine.refusals import Refusal
from combat.engine.rests import Chosen, Rest, cost_of, rests_of, taken, why_not
from vtt.campaigns.models import RosterEntry
from vtt.play import characters, lobby

_IN_A_FIGHT = "Nobody can rest during a fight. Wait until it is over, or ask the GM."
_CHANGED = (
    "This sheet has changed since the page was opened, perhaps because this rest was already taken. "
    "Nothing more was spent. Look it over before you rest again."
)
_LONGEST_LINE = 1500


class Plan(NamedTuple):
    """What is chosen for one sheet. With `seen`, it holds only for the sheet that has that `fingerprint`."""

    entry: RosterEntry
    chosen: Chosen
    seen: str | None = None


def fingerprint(sheet: object) -> str:
    return hashlib.sha256(msgspec.json.encode(sheet, order="sorted")).hexdigest()[:16]


def why_barred(entry: RosterEntry, rest: Rest[Any], sheet: object, actor: Actor) -> str | None:
    if not actor.is_gm and characters.is_in_a_running_fight(entry):
        return _IN_A_FIGHT
    return why_not(entry.campaign.ruleset, rest, sheet, actor.is_gm)


def outcome(plan: Plan, rest: Rest[Any], sheet: object, actor: Actor) -> Any:
    """What the plan would make of the entry's current sheet, or a `Refusal`."""
    if reason := why_barred(plan.entry, rest, sheet, actor):
        raise Refusal("cannot_rest", reason)
    if plan.seen not in (None, fingerprint(sheet)):
        raise Refusal("stale", _CHANGED)
    return taken(plan.entry.campaign.ruleset, rest, sheet, plan.chosen, actor.is_gm)


def take(rest: Rest[Any], plans: Sequence[Plan], actor: Actor) -> dict[RosterEntry, str]:
    """Rest each, and tell the table once. Returns why any was refused, which does not stop the others."""
    if not plans:
        return {}
    campaign, told = plans[0].entry.campaign, {}

    def rested(plan: Plan, sheet: object) -> Any:
        after = outcome(plan, rest, sheet, actor)
        if after != sheet and plan.entry.is_character:
            told[plan.entry] = _in_words(rest, sheet, plan.chosen)
        return after

    changes = {plan.entry: partial(rested, plan) for plan in plans}
    outcomes = characters.change_sheets(campaign, changes, reason=rest.title, author=actor.name)
    refused = {entry: each.text for entry, each in outcomes.items() if isinstance(each, Refusal)}
    if told:
        is_everyone = len(told) > 1 and len(told) == campaign.characters.count()
        who = "the party" if is_everyone else ", ".join(entry.name for entry in told)
        choices = " ".join(f"{entry.name}: {words}." for entry, words in told.items() if words)
        text = f"rests {who} ({rest.title}). {choices}"
        lobby.say(campaign, actor, textwrap.shorten(text, _LONGEST_LINE, placeholder=" …"))
    return refused


def take_without_choosing(entries: Sequence[RosterEntry], actor: Actor) -> dict[RosterEntry, str]:
    """The most complete rest that the actor may give, spending nothing. For a GM, that heals everything."""
    if not entries:
        return {}
    rest = rests_of(entries[0].campaign.ruleset, actor.is_gm)[-1]
    return take(rest, [Plan(entry, {}) for entry in entries], actor)


def bring_back(entry: RosterEntry, actor: Actor) -> None:
    """Raises a `Refusal` unless a GM asks it for someone who is dead."""
    game = entry.campaign.ruleset
    if not actor.is_gm:
        raise Refusal("gm_only", "Only the GM can bring the dead back to life.")

    def revived(sheet: object) -> Any:
        if not game._is_dead(sheet):
            raise Refusal("not_dead", f"{entry.name} is not dead.")
        return game._revived(sheet)

    characters.change_sheet(entry, revived, reason="Brought back to life", author=actor.name)
    if entry.is_character:
        lobby.say(entry.campaign, actor, f"brings {entry.name} back to life.")


def _in_words(rest: Rest[Any], sheet: object, chosen: Chosen) -> str:
    """It gives no figure of the sheet, because spectators can read the chat."""
    options, funds = rest.options(sheet), rest.funds(sheet)
    words = ", ".join(
        each.label + f" ×{times}" * (times > 1)
        for each in options
        if (times := chosen.get(each.id, 0)) > each.least
    )
    cost = cost_of(options, chosen)
    return f"{words}, for {funds.counted(cost)}" if funds and cost else words
