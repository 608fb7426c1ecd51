"""A character as it is now, whether it is in the fight on the table or not."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from combat.engine.refusals import Refusal
from combat.engine.sheets.applying import changed
from combat.engine.sheets.changes import Change, lines_of
from combat.engine.sheets.following import changes_for_token
from combat.engine.state import Unit
from vtt.campaigns.models import Campaign, RosterEntry
from vtt.play import history, lobby, results
from vtt.play.tokens import Tokens, on_the_table


def sheets_on_the_table(campaign: Campaign, entries: Iterable[RosterEntry]) -> dict[int, Any]:
    """The sheets of those who have a token there, by their entries' ids."""
    tokens = on_the_table(campaign)
    return {entry.pk: unit.sheet for entry in entries if tokens and (unit := tokens.unit_of(entry))}


def current_sheet(entry: RosterEntry) -> Any:
    """Its token's, while it is in the fight on the table."""
    return sheets_on_the_table(entry.campaign, [entry]).get(entry.pk) or history.sheet_of(entry)


def is_in_a_running_fight(entry: RosterEntry) -> bool:
    """Free play, as after the fight has ended, does not count."""
    tokens = on_the_table(entry.campaign)
    if tokens is None or tokens.unit_of(entry) is None:
        return False
    return tokens.state.phase == "running" and tokens.state.turn.mode != "free"


def change_sheet(entry: RosterEntry, change: Callable[[Any], Any], *, reason: str, author: str) -> list[str]:
    """Change the current sheet, and say how. `change` may raise a `Refusal`, and then nothing is stored."""
    outcome = change_sheets(entry.campaign, {entry: change}, reason=reason, author=author)[entry]
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome


def change_sheets(
    campaign: Campaign, changes: Mapping[RosterEntry, Callable[[Any], Any]], *, reason: str, author: str
) -> dict[RosterEntry, list[str] | Refusal]:
    """As `change_sheet` for each. One that is refused does not stop the others."""
    outcomes: dict[RosterEntry, list[str] | Refusal] = {}
    to_tokens = {}
    with history.locked(campaign):
        if tokens := on_the_table(campaign):
            tokens.follow()
        for entry, change in changes.items():
            entry.refresh_from_db(fields=["sheet", "format", "revision"])
            try:
                if tokens and (unit := tokens.unit_of(entry)):
                    made = to_tokens[entry] = _change_token(tokens, unit, entry, change, reason, author)
                else:
                    made = history.store(entry, change(history.sheet_of(entry)), reason=reason, author=author)
                outcomes[entry] = lines_of(made)
            except Refusal as refusal:
                outcomes[entry] = refusal.with_traceback(None)
        if tokens and to_tokens:
            tokens.follow_with(to_tokens)
        if any(entry.is_character and not isinstance(each, Refusal) for entry, each in outcomes.items()):
            lobby.refresh(campaign)
    return outcomes


def require_still_dead(entry: RosterEntry, after: Any) -> None:
    """For a change that a player makes. The character may have died on the table, unknown to the roster."""
    game, before = entry.campaign.ruleset, history.sheet_of(entry)
    pairs = [(before, after)]
    for token in sheets_on_the_table(entry.campaign, [entry]).values():
        changes = changes_for_token(game, token, history.changes_to(entry.campaign, before, after))
        pairs.append((token, changed(game, token, changes)))
    if any(game._is_dead(old) and not game._is_dead(new) for old, new in pairs):
        raise Refusal("dead", f"Only the GM can bring {entry.name} back to life.")


def _change_token(
    tokens: Tokens,
    unit: Unit[Any],
    entry: RosterEntry,
    change: Callable[[Any], Any],
    reason: str,
    author: str,
) -> list[Change]:
    """A rest heals wounds that the roster has yet to hear of, so whatever it touches is carried back first."""
    game, after = tokens.game, change(unit.sheet)
    lasting = history.changes_to(entry.campaign, game.after_fight(unit.sheet), game.after_fight(after))

    def if_touched(result: results.UnitResult, item: results.Item) -> int | None:
        return 0 if item.is_usual and item.change and any(map(item.change.overlaps, lasting)) else None

    results.carry_unit(tokens, results.result_for(tokens, unit), author, if_touched)
    entry.refresh_from_db(fields=["sheet", "format", "revision"])
    history.store(entry, changed(game, history.sheet_of(entry), lasting), reason=reason, author=author)
    return history.changes_to(entry.campaign, unit.sheet, after)
