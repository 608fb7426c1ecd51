"""The thumbnail of a board, for the pages that list maps and encounters."""

from collections.abc import Iterable

from django.http import HttpResponse

from combat.hexes.board import Board
from combat.hexes.coords import Hex
from vtt.campaigns.models import Campaign
from vtt.maps.models import Picture
from vtt.maps.thumbnails import Dot, thumbnail


def thumbnail_response(
    campaign: Campaign, board: Board, dots: Iterable[Dot] = (), props: Iterable[Hex] = ()
) -> HttpResponse:
    picture = Picture.objects.at(campaign, board.picture.url) if board.picture else None
    return HttpResponse(thumbnail(board, dots, picture, props), content_type="image/webp")
