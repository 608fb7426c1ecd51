"""The content packs on the import page: what the campaign uses, and what its GM's library has."""

from dataclasses import dataclass

from django.contrib import messages
from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from vtt.access.visitors import gm_page, owns
from vtt.campaigns.models import Campaign
from vtt.formats.parsed import listed
from vtt.imports import packs
from vtt.imports.models import LibraryPack, Pack
from vtt.pages.campaigns.views.storage import has_room


@dataclass(frozen=True)
class PackRow:
    """`differing` names the GM's other campaigns that have another version of it, or none."""

    pack: Pack
    is_in_library: bool
    differing: str


@dataclass(frozen=True)
class LibraryRow:
    """`used` is the campaign's version of it, if it has one."""

    pack: LibraryPack
    used: Pack | None
    is_used: bool


def may_share(request: HttpRequest, campaign: Campaign) -> packs.Sharing:
    """A co-GM changes only this campaign. A demo's GM may have no account, and so shares the demos' library."""
    if owns(request, campaign):
        return "all"
    return "library" if campaign.owner_id is None else "nowhere"


def listing(request: HttpRequest, campaign: Campaign) -> dict[str, object]:
    """The templates' context."""
    most = may_share(request, campaign)
    library = packs.library_of(campaign) if most != "nowhere" else LibraryPack.objects.none()
    same = {name: OuterRef(name) for name in ("key", "version", "data")}
    used = packs.packs_of(campaign)
    shared = set(used.filter(Exists(library.filter(**same))).values_list("key", flat=True))
    by_key = {pack.key: pack for pack in used.defer("data").order_by("name")}
    rows = []
    for key, pack in by_key.items():
        others = packs.other_campaigns(campaign) if most == "all" else Campaign.objects.none()
        copies = Pack.objects.not_binned().filter(Exists(used.filter(**same)), key=key)
        differing = others.exclude(pk__in=copies.values("campaign")).values_list("name", flat=True)
        rows.append(PackRow(pack, key in shared, listed(differing, 3)))
    return {
        "packs": rows,
        "has_library": most != "nowhere",
        "library": [
            LibraryRow(pack, by_key.get(pack.key), pack.key in shared)
            for pack in library.defer("data").order_by("name")
        ],
    }


def sharing_options(
    request: HttpRequest, campaign: Campaign | None, key: str
) -> list[tuple[packs.Sharing, str]]:
    """What the preview of a pack offers, with the usual choice first. Each names the campaigns that it changes."""
    if not (campaign and key) or may_share(request, campaign) != "all":
        return []
    missing, every = packs.shared_with(campaign, key, "missing"), packs.shared_with(campaign, key, "all")
    options: list[tuple[packs.Sharing, str]] = [("library", "This campaign, and my library for new ones")]
    if missing:
        options.insert(
            0, ("missing", f"This campaign, my library, and those that lack it: {_names(missing)}")
        )
    if every != missing:
        options.append(("all", f"All my campaigns, replacing other versions: {_names(every)}"))
    return [*options, ("nowhere", "This campaign only")]


@gm_page
@require_POST
def share(request: HttpRequest, campaign: Campaign, pack: int) -> HttpResponse:
    found, most = get_object_or_404(packs.packs_of(campaign), pk=pack), may_share(request, campaign)
    is_for_all = "all" in request.POST
    if most == "nowhere" or (is_for_all and most != "all"):
        raise Http404
    if is_for_all:
        packs.share(campaign, found, "all")
        messages.success(request, f"All your campaigns of this game now use “{found.name}” as this one does.")
    else:
        packs.keep_in_library(campaign, found)
        messages.success(request, f"New campaigns start with this version of “{found.name}”.")
    return redirect("imports", campaign.pk)


@gm_page
@require_POST
def library_pack(request: HttpRequest, campaign: Campaign, pack: int) -> HttpResponse:
    if may_share(request, campaign) == "nowhere":
        raise Http404
    found = get_object_or_404(packs.library_of(campaign), pk=pack)
    if "remove" in request.POST:
        found.delete()
        messages.success(request, f"“{found}” has left the library. Campaigns that use it keep it.")
    elif has_room(request, campaign, len(found.data)):
        packs.use(campaign, found)
        messages.success(request, f"This campaign now uses “{found}”.")
    return redirect("imports", campaign.pk)


def _names(campaigns: list[Campaign]) -> str:
    return listed((each.name for each in campaigns), 3)
