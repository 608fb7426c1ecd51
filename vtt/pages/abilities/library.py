"""The campaign's library of abilities: its page, for a GM or a player, and the changes to it."""

from collections.abc import Iterable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from combat.abilities.definition.wording.sentences import sentence
from combat.abilities.editor.games import as_json, has_abilities, reader_of
from combat.engine.refusals import Refusal
from vtt.access.cookies import remember_link
from vtt.access.visitors import gm_page
from vtt.campaigns.models import Campaign, LibraryAbility, Seat
from vtt.formats.abilities import read_abilities
from vtt.formats.files import Folder
from vtt.formats.parsed import ReadContext
from vtt.imports.linking import follow_ability
from vtt.pages.abilities import shapes
from vtt.pages.abilities.requests import for_a_seat, posted, seat_with_abilities
from vtt.pages.abilities.shapes import AbilityLibrary, KeptAbility
from vtt.play import abilities

MAX_FILE_BYTES = 2 * 2**20
_GONE = "This ability is no longer in the library, or is not yours to change."


def library_of(seat: Seat, saved: Iterable[LibraryAbility] = ()) -> AbilityLibrary:
    game = seat.campaign.ruleset

    def view(row: LibraryAbility) -> KeptAbility:
        ability = row.ability
        return KeptAbility(
            title=ability.name,
            ability=as_json(ability),
            sentence=sentence(reader_of(game).vocabulary, ability),
            id=row.pk,
            revision=row.revision,
            author=row.seat.name if row.seat else "",
            shared=row.shared,
            can_edit=seat.is_gm or row.seat_id == seat.pk,
        )

    return AbilityLibrary(tuple(map(view, abilities.readable_by(seat))), tuple(row.pk for row in saved))


@gm_page
@require_safe
def tab(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if not has_abilities(campaign.ruleset):
        raise Http404
    return render(request, "abilities/tab.html", {"campaign": campaign})


@never_cache
@require_safe
def page(request: HttpRequest, token: str) -> HttpResponse:
    seat = seat_with_abilities(request, token)
    return remember_link(request, render(request, "abilities/own.html", {"seat": seat}), token)


@require_POST
@for_a_seat
def keep(request: HttpRequest, seat: Seat) -> AbilityLibrary:
    asked = posted(request, shapes.Keep)
    ability = reader_of(seat.campaign.ruleset).read(asked.ability)
    if asked.id is None:
        return library_of(seat, abilities.add(seat.campaign, [ability], seat, asked.shared))
    row = _editable(seat, asked.id)
    abilities.change(row, asked.revision, ability, seat, asked.shared)
    follow_ability(row)
    return library_of(seat, [row])


@require_POST
@for_a_seat
def discard(request: HttpRequest, seat: Seat) -> AbilityLibrary:
    row = _editable(seat, posted(request, shapes.Discard).id)
    row.revise(None, binned=timezone.now())
    follow_ability(row)
    return library_of(seat)


@require_POST
@for_a_seat
def upload(request: HttpRequest, seat: Seat) -> AbilityLibrary:
    if (sent := request.FILES.get("file")) is None:
        raise Refusal("no_file", "Choose a file of abilities.")
    content = sent.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise Refusal("too_large", f"A file of abilities may be at most {MAX_FILE_BYTES // 2**20} MB.")
    file = Folder().add_bytes(sent.name or "The file", content)
    found = read_abilities(file, ReadContext(game=seat.campaign.game))
    return library_of(seat, abilities.add(seat.campaign, found.abilities, seat))


def _editable(seat: Seat, pk: int) -> LibraryAbility:
    if (row := abilities.editable_by(seat).filter(pk=pk).first()) is None:
        raise Refusal("gone", _GONE)
    return row
