"""The Maps tab, the editor's page and what it calls, and pictures."""

from pathlib import Path

import msgspec
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from combat.battlefields import LONGEST_SIDE
from combat.projection.replies import materials_of
from vtt.access.visitors import gm_page, is_member
from vtt.campaigns.models import Campaign
from vtt.maps import drafts, pictures
from vtt.maps.layouts import encode_layout
from vtt.maps.models import Map, Picture
from vtt.maps.thumbnails import start_dots
from vtt.pages.campaigns.views.storage import has_room
from vtt.pages.maps.forms import GENERATED_KINDS, GroundForm, NewMapForm, PictureForm, new_seed
from vtt.pages.maps.responses import thumbnail_response
from vtt.play import quotas

_IN_THE_BIN = "This map is in the bin. Restore it from there, and your changes will be saved."


@gm_page
@require_safe
def maps(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    context = {
        "campaign": campaign,
        "maps": Map.objects.not_binned().filter(campaign=campaign).defer("layout"),
    }
    return render(request, "maps/maps.html", context | {"kinds": GENERATED_KINDS, "seed": new_seed()})


@gm_page
@require_http_methods(["GET", "HEAD", "POST"])
def new_map(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if request.method == "POST":
        form = NewMapForm(request.POST, request.FILES)
        if form.is_valid() and (made := form.save(campaign)):
            return redirect(made.get_absolute_url() + ("#align" if made.board.picture else ""))
    else:
        asked = {name: request.GET[name] for name in ("kind", "seed") if name in request.GET}
        form = NewMapForm(initial={"metres_per_hex": f"{campaign.ruleset.metres_per_hex:g}", **asked})
    return render(request, "maps/new.html", {"campaign": campaign, "form": form})


@gm_page
@require_safe
def preview(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    form = _ground_form(request)
    if not form.is_valid():
        return _form_errors(form)
    ground = form.battlefield()
    return thumbnail_response(campaign, ground.board, start_dots(ground.starts))


@gm_page
@require_safe
def generate(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    form = _ground_form(request)
    return _json(form.battlefield()) if form.is_valid() else _form_errors(form)


@gm_page
@require_safe
def editor(request: HttpRequest, campaign: Campaign, pk: int) -> HttpResponse:
    kept = get_object_or_404(Map.objects.not_binned(), campaign=campaign, pk=pk)
    boot = {
        "version": msgspec.to_builtins(drafts.version_of(kept)),
        "materials": msgspec.to_builtins(materials_of(campaign.ruleset)),
        "hazards": msgspec.to_builtins(campaign.ruleset._abilities.hazard_choices()),
        "kinds": GENERATED_KINDS,
        "longest_side": LONGEST_SIDE,
        "picture_bytes": pictures.MAX_BYTES,
        "picture_limits": pictures.limits(),
        "csrf": get_token(request),
        "urls": {
            "draft": reverse("map_draft", args=[campaign.pk, pk]),
            "maps": reverse("maps", args=[campaign.pk]),
            "generate": reverse("map_generate", args=[campaign.pk]),
            "upload": reverse("map_picture", args=[campaign.pk]),
        },
    }
    return render(request, "maps/editor.html", {"campaign": campaign, "map": kept, "boot": boot})


@gm_page
@require_http_methods(["GET", "PUT"])
def draft(request: HttpRequest, campaign: Campaign, pk: int) -> HttpResponse:
    """A save that builds on an old revision is answered with the newest, for the editor to merge."""
    kept = get_object_or_404(Map.objects.defer("layout"), campaign=campaign, pk=pk)
    if kept.binned:
        return _json({"error": _IN_THE_BIN}, 410)
    if request.method == "GET":
        unchanged = request.GET.get("since") == str(kept.revision)
        return HttpResponse(status=204) if unchanged else _json(drafts.version_of(Map.objects.get(pk=pk)))
    try:
        sent = drafts.read_version(request.read(drafts.MAX_DRAFT_BYTES + 1), campaign)
    except drafts.BadMapDraft as error:
        return _json({"error": str(error)}, 400)
    layout = encode_layout(sent.draft.board, sent.draft.starts)
    if kept.revise(sent.revision, name=sent.draft.name, layout=layout, updated=timezone.now()):
        # Not the row's revision: another GM may have saved again already.
        return _json({"revision": sent.revision + 1})
    return _json(drafts.version_of(Map.objects.get(pk=pk)), 409)


@gm_page
@require_POST
def duplicate(request: HttpRequest, campaign: Campaign, pk: int) -> HttpResponse:
    kept = get_object_or_404(Map.objects.not_binned(), campaign=campaign, pk=pk)
    if has_room(request, campaign, len(kept.layout)):
        Map.objects.add(campaign, f"{kept.name} (copy)", kept.board, kept.starts)
    return redirect("maps", campaign.pk)


@gm_page
@require_safe
def thumbnail(request: HttpRequest, campaign: Campaign, pk: int) -> HttpResponseBase:
    kept = get_object_or_404(Map.objects.defer("layout"), campaign=campaign, pk=pk)
    tag = f'"{kept.revision}-{kept.updated.timestamp()}"'
    response = get_conditional_response(request, etag=tag)
    return _kept_by_browser(
        response or thumbnail_response(campaign, kept.board, start_dots(kept.starts)), tag
    )


@gm_page
@require_POST
def upload(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    form = PictureForm(request.POST, request.FILES)
    if form.is_valid() and (refusal := quotas.refusal(campaign, form.cleaned_data["picture"].size)):
        form.add_error("picture", refusal)
    if form.errors:
        return _form_errors(form)
    return _json({"url": Picture.objects.keep(campaign, form.cleaned_data["picture"]).url})


@require_safe
def picture(request: HttpRequest, campaign: int, name: str) -> HttpResponseBase:
    """The address cannot be guessed, so a member sees only what they were shown; and it is no use to others."""
    found = get_object_or_404(Picture, campaign=campaign, token=name.partition(".")[0])
    path = {path.name: path for path in (found.path, found.preview_path)}.get(name)
    if path is None or not is_member(request, found.campaign) or not path.is_file():
        raise Http404
    tag = f'"{name}"'
    return _kept_by_browser(get_conditional_response(request, etag=tag) or _file(path), tag)


def _file(path: Path) -> FileResponse:
    return FileResponse(path.open("rb"), content_type="image/jpeg" if path.suffix == ".jpg" else "image/webp")


def _kept_by_browser(response: HttpResponseBase, tag: str) -> HttpResponseBase:
    """The browser asks each time, so access that is withdrawn ends at once, but it downloads only once."""
    response["ETag"] = tag
    response["Cache-Control"] = "private, no-cache"
    return response


def _ground_form(request: HttpRequest) -> GroundForm:
    usual = {name: field.initial for name, field in GroundForm.base_fields.items() if name != "seed"}
    return GroundForm(usual | request.GET.dict())


def _form_errors(form: GroundForm | PictureForm) -> HttpResponse:
    field, errors = next(iter(form.errors.items()))
    return _json({"field": field, "error": " ".join(map(str, errors))}, 400)


def _json(value: object, status: int = 200) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(value), content_type="application/json", status=status)
