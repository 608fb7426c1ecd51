"""The responses that make a replay, whether of a stored fight or of a simulated one."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from msgspec.structs import replace

from combat.projection.replays import Replay, ReplayProgress
from combat.projection.transcripts import transcript
from vtt.pages.replays.shapes import ReplayBoot


def replay_page(request: HttpRequest, boot: ReplayBoot) -> HttpResponse:
    boot = replace(boot, csrf=get_token(request)) if boot.fork else boot
    return render(request, "replays/replay.html", {"boot": msgspec.to_builtins(boot)})


def replay_response(replay: Replay | ReplayProgress) -> HttpResponse:
    status = 200 if isinstance(replay, Replay) else 202
    return HttpResponse(msgspec.json.encode(replay), content_type="application/json", status=status)


def log_response(replay: Replay) -> HttpResponse:
    name = slugify(replay.view.name, allow_unicode=True)[:80] or "fight"
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.md")}
    return HttpResponse(transcript(replay), content_type="text/markdown; charset=utf-8", headers=headers)
