"""What the templates of the GM's pages share."""

from urllib.parse import urlsplit

import segno
from django import template
from django.urls import reverse
from django.utils.html import format_html

from vtt.access.visitors import absolute_url, gm_seat, seats_of, table_path
from vtt.campaigns.models import Seat

register = template.Library()


@register.simple_tag
def icon(name: str) -> str:
    """Drawn by the page's script, from static/src/site/icons.ts."""
    return format_html('<span class="svg-icon" data-icon="{}"></span>', name)


@register.simple_tag(takes_context=True)
def tab(context: template.RequestContext, route: str, label: str, glyph: str) -> str:
    """A tab is current on every page whose address begins with its own."""
    address = reverse(route, args=[context["campaign"].pk])
    path = context.request.path
    is_current = path == address if route == "campaign" else path.startswith(address)
    current = "page" if is_current else "false"
    return format_html('<a href="{}" aria-current="{}">{}{}</a>', address, current, icon(glyph), label)


@register.simple_tag(takes_context=True)
def table_link(context: template.RequestContext, seat: Seat | None = None) -> str:
    """The table as the visitor opens it: in this seat of theirs, or else as the campaign's GM."""
    return table_path(context.request, seat or gm_seat(context.request, context["campaign"].pk))


@register.simple_tag(takes_context=True)
def is_gm_by_link(context: template.RequestContext) -> bool:
    return seats_of(context.request).filter(role=Seat.Role.GM).exists()


@register.simple_tag(takes_context=True)
def shareable(context: template.RequestContext, path: str) -> str:
    return absolute_url(context.request, path)


@register.filter
def qr_code(address: str) -> str:
    return str(segno.make(address, micro=False).svg_data_uri(border=3, light="#fff", omitsize=True))


@register.filter
def is_local(address: str) -> bool:
    """Whether only this computer can open it."""
    return urlsplit(address).hostname in ("localhost", "127.0.0.1", "::1")


@register.filter
def initials(name: str) -> str:
    """Of the first word and the last, so that numbered copies differ, as their tokens do."""
    first, *rest = name.split() or ["?"]
    return (first[0] + "".join(last if last.isdecimal() else last[0] for last in rest[-1:]))[:3].upper()
