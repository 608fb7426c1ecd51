"""A campaign's library of abilities: who may read and change each, and storing them."""

from collections.abc import Sequence

import msgspec
from django.db import transaction
from django.db.models import Q, QuerySet

from combat.abilities.definition.ability import Ability
from combat.engine.refusals import Refusal
from vtt.campaigns.models import Campaign, LibraryAbility, Seat
from vtt.play import quotas

# The editor is sent all that its user may read.
MOST_KEPT = 1000
MOST_A_PLAYER = 100


def readable_by(seat: Seat) -> QuerySet[LibraryAbility]:
    kept = seat.campaign.abilities.not_binned().select_related("seat")
    return kept if seat.is_gm else kept.filter(Q(shared=True) | Q(seat=seat))


def editable_by(seat: Seat) -> QuerySet[LibraryAbility]:
    return readable_by(seat) if seat.is_gm else readable_by(seat).filter(seat=seat)


def stored(ability: Ability) -> str:
    return msgspec.json.encode(ability).decode()


@transaction.atomic
def add(
    campaign: Campaign, abilities: Sequence[Ability], by: Seat | None = None, shared: bool = False
) -> list[LibraryAbility]:
    """One that its author already has is not added again. Raises a `Refusal` if there is no room for all."""
    player = None if by is None or by.is_gm else by
    kept = campaign.abilities.not_binned()
    own = {row.definition: row for row in kept.filter(seat=player)}
    new = {text: each for each in abilities if (text := stored(each)) not in own}
    if new and kept.count() + len(new) > MOST_KEPT:
        raise Refusal("too_many", f"A library holds at most {MOST_KEPT:,} abilities. Delete some first.")
    if new and player and len(own) + len(new) > MOST_A_PLAYER:
        raise Refusal("too_many", f"A player keeps at most {MOST_A_PLAYER} abilities. Delete some first.")
    _require_room(campaign, sum(map(len, new)), player)
    for text, ability in new.items():
        own[text] = campaign.abilities.create(name=ability.name, definition=text, seat=player, shared=shared)
    return [own[stored(each)] for each in abilities]


def change(row: LibraryAbility, seen: int, ability: Ability, by: Seat, shared: bool) -> None:
    text = stored(ability)
    if (growth := len(text) - len(row.definition)) > quotas.SMALL_EDIT:
        _require_room(row.campaign, growth, None if by.is_gm else by)
    if not row.revise(seen, name=ability.name, definition=text, shared=shared):
        raise Refusal("stale", "Someone else has just changed this ability. Save again to replace theirs.")


def _require_room(campaign: Campaign, size: int, player: Seat | None) -> None:
    if refusal := quotas.refusal(campaign, size, player):
        raise Refusal("no_room", refusal)
