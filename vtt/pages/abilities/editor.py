"""What the editor asks while an ability is being written. None of it stores anything."""

import threading
from functools import cache
from typing import Any

from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe
from msgspec.structs import replace

from combat.abilities.definition.ability import Ability
from combat.abilities.definition.wording.sentences import sentence
from combat.abilities.editor.games import as_json, reader_of
from combat.abilities.editor.offering import offered_by_use
from combat.abilities.editor.patterns import patterns
from combat.abilities.editor.schema import editor_schema
from combat.abilities.editor.trial import tried
from combat.engine.commands import GM
from combat.engine.refusals import Refusal
from combat.engine.ruleset import Ruleset
from combat.projection.lines import lines_for_seat
from combat.work import WorkLimit, WorkStopped, checkpoint
from vtt.campaigns.models import Seat
from vtt.formats.abilities import file_text
from vtt.pages.abilities import shapes
from vtt.pages.abilities.library import library_of
from vtt.pages.abilities.requests import for_a_seat, posted
from vtt.pages.abilities.shapes import AbilityForms, AbilityLibrary, Example, Reading, Readings, TrialView

# A trial shares the processor with live tables, so one runs at a time.
_trial_running = threading.Lock()
_SECONDS_TO_WAIT = 2
_SECONDS_TO_READ = 2


@cache
def _forms_of(game: Ruleset[Any]) -> AbilityForms:
    reader = reader_of(game)

    def example(title: str, ability: Ability) -> Example:
        return Example(title, as_json(ability), sentence(reader.vocabulary, ability))

    return AbilityForms(
        schema=editor_schema(game),
        offered=offered_by_use(reader),
        patterns=tuple(example(*each) for each in patterns(game)),
        catalogue=tuple(example(each.name, each) for each in reader.catalogue.values()),
        library=AbilityLibrary(()),
        is_gm=False,
        csrf="",
    )


@require_safe
@for_a_seat
def forms(request: HttpRequest, seat: Seat) -> AbilityForms:
    shared = _forms_of(seat.campaign.ruleset)
    return replace(shared, library=library_of(seat), is_gm=seat.is_gm, csrf=get_token(request))


@require_POST
@for_a_seat
def read(request: HttpRequest, seat: Seat) -> Readings:
    asked, reader = posted(request, shapes.Read), reader_of(seat.campaign.ruleset)

    def reading(raw: Any) -> Reading:
        checkpoint()
        try:
            ability = reader.read(raw, counters=asked.counters)
        except Refusal as refusal:
            return Reading(refusal=refusal.text)
        return Reading(
            sentence(reader.vocabulary, ability), ability=as_json(ability) if isinstance(raw, str) else None
        )

    try:
        with WorkLimit(_SECONDS_TO_READ).applied():
            return Readings(tuple(map(reading, asked.abilities)))
    except WorkStopped:
        raise Refusal("too_much", "These are too many abilities to read at once.") from None


@require_POST
@for_a_seat
def trial(request: HttpRequest, seat: Seat) -> TrialView:
    asked, campaign = posted(request, shapes.Try), seat.campaign
    ability = reader_of(campaign.ruleset).read(asked.ability, counters=asked.counters)
    if not _trial_running.acquire(timeout=_SECONDS_TO_WAIT):
        raise Refusal("busy", "Someone else is trying an ability. Try again in a moment.")
    try:
        found = tried(campaign.ruleset, ability, asked.sheet, campaign.rules, asked.seed)
    finally:
        _trial_running.release()
    log, without = (lines_for_seat(each, "trial", GM) for each in (found.entries, found.entries_without))
    return TrialView(found.went_off, found.verdict, found.setting, log, without, found.odds)


@require_POST
@for_a_seat
def export(request: HttpRequest, seat: Seat) -> shapes.Exported:
    """A file must stand alone, so an ability may not rest on a counter of the sheet."""
    game = seat.campaign.ruleset
    abilities = [reader_of(game).read(raw) for raw in posted(request, shapes.Read).abilities]
    name = slugify(abilities[0].name, allow_unicode=True) if len(abilities) == 1 else ""
    return shapes.Exported(f"{name or 'abilities'}.json", file_text(game, abilities))
