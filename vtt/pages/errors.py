"""What a visitor is told when a request fails."""

import sys
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

from vtt.full_disk import DISK_FULL, notice_full_disk


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this for an error in any view or middleware. A page's script is answered in plain text."""
    if not notice_full_disk(sys.exception()):
        return defaults.server_error(request)
    status = HTTPStatus.INSUFFICIENT_STORAGE
    if request.get_preferred_type(["text/plain", "text/html"]) == "text/html":
        return HttpResponse(
            render_to_string("507.html", {"is_form": request.method == "POST"}), status=status
        )
    return HttpResponse(DISK_FULL, "text/plain; charset=utf-8", status)
