"""The import page, a transfer's page, and downloads."""

from collections.abc import Callable
from typing import Annotated

import msgspec
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import QuerySet
from django.http import (
    FileResponse,
    Http404,
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    JsonResponse,
)
from django.shortcuts import get_object_or_404, redirect, render
from django.template import TemplateDoesNotExist
from django.template.loader import get_template
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from msgspec import Meta

from combat.scenarios.errors import BadInput
from vtt.access.cookies import remember_link
from vtt.access.visitors import gm_page
from vtt.campaigns.models import Campaign
from vtt.formats import limits
from vtt.formats.archive.contents import MANIFEST
from vtt.formats.encounters import scenario_file
from vtt.formats.files import too_large
from vtt.formats.packed import SIGNATURE_BYTES, most_bytes
from vtt.full_disk import deleted_if_disk_fills
from vtt.imports import work
from vtt.imports.models import Transfer
from vtt.imports.saving import plain_text
from vtt.jobs.models import Job
from vtt.pages.imports import packs
from vtt.play.encounters import state_of

_KEPT_TRANSFERS = 8
_FileList = Annotated[
    list[tuple[Annotated[str, Meta(max_length=1000)], Annotated[int, Meta(ge=0)]]], Meta(min_length=1)
]


@require_http_methods(["GET", "HEAD", "POST"])
def _imports(request: HttpRequest, campaign: Campaign | None = None) -> HttpResponse:
    """A POST lists the names and sizes of files, whose bytes are then PUT to the address that it gets back."""
    if request.method == "POST":
        return _start_upload(request, campaign)
    context: dict[str, object] = {
        "campaign": campaign,
        "parent": "campaigns/page.html" if campaign else "site.html",
        "waiting": [each for each in _transfers(request, campaign).exclude(job=None) if each.path.exists()],
    }
    if campaign:
        links = (f"imports/{name}/links.html" for name in (campaign.game, "rosters"))
        context |= packs.listing(request, campaign) | {"links": list(filter(_exists, links))}
    return render(request, "imports/imports.html", context)


@require_http_methods(["GET", "HEAD", "POST", "PUT"])
def _transfer(request: HttpRequest, campaign: Campaign | None = None, *, transfer: str) -> HttpResponseBase:
    found = get_object_or_404(_transfers(request, campaign), token=transfer)
    if request.method == "PUT":
        return _receive(request, found)
    if found.job is None:
        raise Http404
    if "progress" in request.GET:
        return JsonResponse(found.job.report())
    result = found.job.result_as(work.TransferResult) or work.TransferResult()
    if request.method == "POST":
        return _decide(request, found, found.job, result)
    if "download" in request.GET and campaign and result.archive_bytes and found.path.exists():
        name = f"{campaign.name} {timezone.now():%Y-%m-%d}.hexfront.zip"
        return FileResponse(
            found.path.open("rb"),
            as_attachment=True,
            filename=_file_name(name),
            content_type="application/zip",
        )
    context = {
        "campaign": campaign,
        "parent": "campaigns/page.html" if campaign else "site.html",
        "transfer": found,
        "job": found.job,
        "result": result,
        "previews": [
            (each, _given(found, index), packs.sharing_options(request, campaign, each.pack_key))
            for index, each in enumerate(result.previews)
        ],
    }
    response = render(request, "imports/transfer.html", context)
    for saved in result.saved:
        # A GM with no account holds a campaign by its link alone.
        if saved.kind == "campaign" and found.user is None:
            made = Campaign.objects.filter(pk=saved.pk).first()
            if made and made.first_gm_seat:
                remember_link(request, response, made.first_gm_seat.token)
    return response


imports, transfer = gm_page(_imports), gm_page(_transfer)
own_imports, own_transfer = (never_cache(login_required(view)) for view in (_imports, _transfer))


@gm_page
@require_POST
def export_campaign(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    made = _begin(request, campaign, [])
    _start_job(made, work.export_archive)
    return redirect(made)


@gm_page
@require_safe
def export_encounter(request: HttpRequest, campaign: Campaign, encounter: int) -> HttpResponse:
    found = get_object_or_404(campaign.encounters.not_binned(), pk=encounter)
    state = msgspec.structs.replace(state_of(found), name=found.name)
    content = scenario_file(campaign.ruleset, state)
    return HttpResponse(content, content_type="application/json", headers=_attached(f"{found.name}.json"))


def _transfers(request: HttpRequest, campaign: Campaign | None) -> QuerySet[Transfer]:
    mine = (
        Transfer.objects.filter(campaign=campaign)
        if campaign
        else Transfer.objects.filter(campaign=None, user=request.user.pk)
    )
    return mine.order_by("-pk")


def _begin(request: HttpRequest, campaign: Campaign | None, files: list[tuple[str, int]]) -> Transfer:
    for old in _transfers(request, campaign)[_KEPT_TRANSFERS - 1 :]:
        _drop(old)
    return Transfer.objects.create(campaign=campaign, user_id=request.user.pk, files=files)


def _drop(transfer: Transfer) -> None:
    if transfer.job:
        transfer.job.cancel()
    transfer.delete()


def _start_upload(request: HttpRequest, campaign: Campaign | None) -> HttpResponse:
    try:
        listed: list[tuple[str, int]] = msgspec.json.decode(request.body, type=_FileList)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return _refused("Choose at least one file.")
    if len(listed) > limits.MAX_LOOSE_FILES:
        return _refused(f"That is more than {limits.MAX_LOOSE_FILES:,} files. Make a zip of them.")
    if sum(size for _, size in listed) > limits.MAX_UPLOAD_BYTES:
        return _refused(f"An upload may be at most {limits.MAX_UPLOAD_BYTES // limits.MB:,} MB.")
    made = _begin(request, campaign, [(name.replace("\0", ""), size) for name, size in listed])
    made.path.parent.mkdir(parents=True, exist_ok=True)
    made.path.touch()
    return JsonResponse({"address": made.get_absolute_url()})


def _receive(request: HttpRequest, transfer: Transfer) -> HttpResponse:
    """Stores one piece, which must start `at` a byte that has been reached. Sending a piece again does no harm."""
    if transfer.job_id:
        return JsonResponse({})
    at, length = request.GET.get("at", ""), request.headers.get("Content-Length") or "0"
    if not all(number.isascii() and number.isdigit() and len(number) < 15 for number in (at, length)):
        return _refused("A piece must say where it starts, and how long it is.")
    if (
        not transfer.path.exists()
        or int(at) > transfer.path.stat().st_size
        or int(at) + int(length) > transfer.size
    ):
        return _refused("The upload lost its place. Choose the files again.")
    with deleted_if_disk_fills(transfer.path), transfer.path.open("r+b") as stored:
        stored.seek(int(at))
        while piece := request.read(min(limits.MB, int(at) + int(length) - stored.tell())):
            stored.write(piece)
    if fault := _oversized(transfer):
        transfer.delete()
        return _refused(str(fault))
    if transfer.path.stat().st_size == transfer.size:
        _start_job(transfer, work.preview_upload)
    return JsonResponse({})


def _oversized(transfer: Transfer) -> BadInput | None:
    """A file's first bytes tell its limit, so nobody waits for the rest. An archive's rows are read by the line."""
    if any(name.rpartition("/")[2] == MANIFEST for name, _ in transfer.files):
        return None
    with transfer.path.open("rb") as stored:
        start = 0
        for name, size in transfer.files:
            if size > limits.MAX_FILE_BYTES:
                stored.seek(start)
                head = stored.read(SIGNATURE_BYTES)
                if len(head) == SIGNATURE_BYTES and size > most_bytes(head):
                    return too_large(name, size, most_bytes(head))
            start += size
    return None


def _decide(request: HttpRequest, transfer: Transfer, job: Job, result: work.TransferResult) -> HttpResponse:
    action = request.POST.get("action")
    if action == "cancel":
        job.cancel()
        # Too late, if it has been stored since the page was drawn.
        if not (job.result_as(work.TransferResult) or result).saved:
            transfer.delete()
            return (
                redirect("imports", transfer.campaign_id) if transfer.campaign_id else redirect("own_imports")
            )
    elif result.previews:
        given = {
            plain_text(key, 200): plain_text(str(request.POST[key]), 200)
            for key in request.POST
            if ":" in key
        }
        transfer.answers |= given
        if transfer.campaign:
            transfer.answers[work.MAY_SHARE] = packs.may_share(request, transfer.campaign)
        _start_job(transfer, work.import_upload if action == "import" else work.preview_upload)
    return redirect(transfer)


@transaction.atomic
def _start_job(transfer: Transfer, task: Callable[..., work.TransferResult]) -> None:
    """If one page is submitted twice, only the first starts a job."""
    job = Job.objects.start(task, transfer.pk, transfer.campaign)
    unchanged = Transfer.objects.filter(pk=transfer.pk, job=transfer.job_id)
    if unchanged.update(job=job, answers=transfer.answers):
        Job.objects.filter(pk=transfer.job_id or 0).delete()
    else:
        job.delete()


def _given(transfer: Transfer, index: int) -> dict[str, str]:
    return {name: transfer.answers.get(f"{index}:@{name}", "") for name in ("name", "part", "take", "share")}


def _refused(why: str) -> JsonResponse:
    return JsonResponse({"refused": why}, status=400)


def _file_name(name: str) -> str:
    return "".join(mark if mark.isprintable() and mark not in '/\\:*?"<>|' else "_" for mark in name)


def _attached(name: str) -> dict[str, str]:
    return {"Content-Disposition": content_disposition_header(True, _file_name(name)) or "attachment"}


def _exists(template: str) -> bool:
    try:
        get_template(template)
    except TemplateDoesNotExist:
        return False
    return True
