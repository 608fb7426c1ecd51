"""Where the group is between fights.

The lobby is an encounter that never starts, so it has a table's chat, dice and sheets. Its units are copies that
are kept in step with the roster.
"""

from collections.abc import Iterator
from typing import Any

import msgspec
from django.db.models import F

from combat.engine.commands import ROSTER, Actor
from combat.engine.state import Preparation, State
from combat.hexes.board import Board, Cell
from combat.hexes.coords import Hex
from combat.service import CommitLog, begin, submit
from vtt.campaigns.models import Campaign
from vtt.campaigns.signals import announce

_MIDDLE = Hex(0, 0)
_RADIUS = 12


def open_lobby(campaign: Campaign) -> None:
    if campaign.lobby_id is None:
        board = Board().with_cells(dict.fromkeys(_MIDDLE.within(_RADIUS), Cell()))
        encounter = begin(
            State[Any](
                name="Lobby",
                ruleset=campaign.game,
                house_rules=campaign.rules,
                board=board,
                draft=Preparation(),
            )
        )
        if not Campaign.objects.filter(pk=campaign.pk, lobby=None).update(lobby=encounter):
            encounter.delete()
        campaign.refresh_from_db()
    _follow_roster(campaign)


def refresh(campaign: Campaign) -> None:
    """Call this after any change to the party or to the handouts that it is shown."""
    _follow_roster(campaign)
    Campaign.objects.filter(pk=campaign.pk).update(notices=F("notices") + 1)
    announce(campaign.pk)


def say(campaign: Campaign, actor: Actor, text: str) -> None:
    """Say something in `actor`'s name, in the fight on the table or else in the lobby."""
    if (table := campaign.current_id or campaign.lobby_id) is not None:
        submit(table, actor, {"do": "say", "text": text})


def _follow_roster(campaign: Campaign) -> None:
    if campaign.lobby_id is not None:
        commit_log = CommitLog(campaign.lobby_id)
        for command in _commands_to_match_roster(campaign, commit_log.head.state):
            commit_log.send(ROSTER, command)


def _commands_to_match_roster(campaign: Campaign, state: State[Any]) -> Iterator[dict[str, Any]]:
    party = {entry.source: entry for entry in campaign.characters}
    if gone := [key for key in state.units if key not in party]:
        yield {"do": "remove_units", "units": gone}
    for key, entry in party.items():
        whole = entry.as_unit()
        wanted = {field: whole[field] for field in ("name", "picture", "controller", "sheet")}
        if key not in state.units:
            yield {"do": "add_units", "units": [wanted | {"id": key, "side": whole["side"], "at": _MIDDLE}]}
        elif not wanted.items() <= msgspec.json.decode(msgspec.json.encode(state.units[key])).items():
            yield {"do": "edit_unit", "unit": key, **wanted}
