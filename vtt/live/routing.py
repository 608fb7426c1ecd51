from django.urls import re_path

from vtt.live.consumer import NoSuchSocket, TableConsumer
from vtt.tables.access import LINK_PATTERN

sockets = [
    re_path(rf"^ws/{LINK_PATTERN}/(?:(?P<table>[0-9a-f]{{32}})/)?$", TableConsumer.as_asgi()),
    re_path("", NoSuchSocket.as_asgi()),
]
