from django.urls import path, re_path

from vtt.access.links import LINK_PATTERN
from vtt.pages.replays import views

_PIN = r"(?P<pin>[0-9a-f]{32})"

urlpatterns = [
    re_path(rf"^{LINK_PATTERN}/replays/$", views.listing, name="replays"),
    re_path(rf"^{LINK_PATTERN}/replays/{_PIN}/$", views.replay, name="replay"),
    re_path(rf"^{LINK_PATTERN}/replays/{_PIN}/reel/$", views.data, name="replay_data"),
    re_path(rf"^{LINK_PATTERN}/replays/{_PIN}/log/$", views.log, name="replay_log"),
    re_path(rf"^campaigns/(?P<campaign>[0-9]{{1,9}})/replays/{_PIN}/$", views.shared, name="shared_replay"),
    path("campaigns/<int:campaign>/encounters/<int:encounter>/fork/", views.fork, name="fork"),
]
