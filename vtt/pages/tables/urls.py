from django.urls import re_path

from vtt.access.links import LINK_PATTERN
from vtt.pages.tables import views

urlpatterns = [
    re_path(rf"^{LINK_PATTERN}/$", views.table, name="table"),
    re_path(rf"^{LINK_PATTERN}/(?P<pin>[0-9a-f]{{32}})/$", views.table, name="pinned_table"),
    re_path(rf"^{LINK_PATTERN}/broadcast/$", views.broadcast, name="broadcast"),
    re_path(rf"^{LINK_PATTERN}/again/$", views.again, name="solo_again"),
]
