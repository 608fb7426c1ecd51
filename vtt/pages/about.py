"""The About page and the health check."""

from importlib import metadata

from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from vtt.full_disk import is_out_of_room
from vtt.live.hubs import hub_registry


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "about.html", {"version": metadata.version("hexfront")})


@never_cache
@require_safe
def health(request: HttpRequest) -> JsonResponse:
    """Without the channel layer, tables are slower but still right, so only the database can fail this.

    Nor does a full disk, since a proxy would then take away the pages that say what is wrong.
    """
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except DatabaseError:
        database = False
    else:
        database = True
    report: dict[str, object] = {"database": database, "channel_layer": hub_registry.pubsub.is_working()}
    if is_out_of_room():
        report["disk"] = "full"
    return JsonResponse(report, status=200 if database else 503)
