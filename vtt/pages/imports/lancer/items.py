"""The page on which a GM attaches abilities of the library to items of the content."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from combat.engine.refusals import Refusal
from vtt.access.visitors import gm_page
from vtt.campaigns.models import Campaign, LibraryAbility
from vtt.formats.lancer.attachments import ListedItem, items_in, items_of, unfinished
from vtt.formats.lancer.compendium import GAME, Compendium
from vtt.imports.linking import follow_attachments
from vtt.imports.packs import content_of
from vtt.play import history

_MOST_SHOWN = 60
_MOST_ITEMS = 200


@dataclass(frozen=True)
class ItemRow:
    item: ListedItem
    attached: list[LibraryAbility]


@gm_page
@require_http_methods(["GET", "HEAD", "POST"])
def attach(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if campaign.game != GAME:
        raise Http404
    # A player could rewrite an ability of their own, and with it the GM's sheets.
    library = list(campaign.abilities.not_binned().filter(seat=None))
    entries = campaign.roster.not_binned().filter(sheet__regex='"item":"[^"]')
    sheets = [history.sheet_of(each) for each in entries]
    known = {
        key: ListedItem(key, key, "In no pack of this campaign", "") for row in library for key in row.items
    }
    attached = set(known)
    suggested = attached.union(*map(unfinished, sheets))
    known |= {each.id: each for sheet in sheets for each in items_of(sheet)}
    try:
        known |= {each.id: each for each in items_in(Compendium(content_of(campaign)))}
    except Refusal as refusal:
        messages.error(request, refusal.text)
    words = request.GET.get("q", "")[:100]
    if request.method == "POST":
        _change(request, campaign, library, known)
        return redirect(f"{request.path}?{urlencode({'q': words})}" if words else request.path)

    def is_wanted(item: ListedItem) -> bool:
        if words:
            return all(word in f"{item.name} {item.about}".casefold() for word in words.casefold().split())
        return item.id in suggested

    items = sorted(
        filter(is_wanted, known.values()), key=lambda each: (each.id not in attached, each.name.casefold())
    )
    rows = [ItemRow(each, [row for row in library if each.id in row.items]) for each in items[:_MOST_SHOWN]]
    context = {
        "campaign": campaign,
        "rows": rows,
        "more": len(items) - len(rows),
        "library": library,
        "words": words,
    }
    return render(request, "imports/lancer/items.html", context)


def _change(
    request: HttpRequest, campaign: Campaign, library: list[LibraryAbility], known: dict[str, ListedItem]
) -> None:
    item, is_removal = known.get(request.POST.get("item", "")), "detach" in request.POST
    chosen = request.POST.get("detach" if is_removal else "ability")
    row = next((each for each in library if str(each.pk) == chosen), None)
    if item is None or row is None:
        messages.error(request, "Choose an item and an ability that are still in this campaign.")
        return
    others = [key for key in row.items if key != item.id]
    if len(others) >= _MOST_ITEMS and not is_removal:
        messages.error(request, f"One ability can be attached to at most {_MOST_ITEMS} items.")
        return
    done = f"“{row.name}” {'taken off' if is_removal else 'attached to'} {item.name}"
    with history.locked(campaign):
        campaign.abilities.filter(pk=row.pk).update(items=others if is_removal else [*others, item.id])
        follow_attachments(campaign, done)
    messages.success(request, f"{done}, on every sheet that has it.")
