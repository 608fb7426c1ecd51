from django.urls import re_path

from vtt.tables import views
from vtt.tables.access import LINK_PATTERN

urlpatterns = [
    re_path(rf"^{LINK_PATTERN}/$", views.table, name="table"),
    re_path(rf"^{LINK_PATTERN}/(?P<pin>[0-9a-f]{{32}})/$", views.table, name="pinned_table"),
    re_path(rf"^{LINK_PATTERN}/broadcast/$", views.broadcast, name="broadcast"),
]
