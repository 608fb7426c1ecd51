import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from vtt.campaigns.access import remember_link
from vtt.live.messages import Boot
from vtt.tables.access import admit


@never_cache
@require_safe
def table(request: HttpRequest, door: str, token: str) -> HttpResponse:
    """The page holds nothing of the fight. All of that comes over the socket, through the projection."""
    admission = admit(door, token)
    if admission is None:
        return render(request, "tables/dead_link.html", status=404)
    if admission.table is None:
        return remember_link(request, render(request, "tables/waiting.html"), token)
    actor = admission.actor
    boot = Boot(
        socket=f"/ws/{door}/{token}/{admission.table}/",
        role=actor.role,
        seat=actor.seat,
        side=actor.side,
        name=actor.name,
        about=reverse("about"),
    )
    page = render(request, "tables/table.html", {"boot": msgspec.to_builtins(boot)})
    return remember_link(request, page, token)
