from django.urls import include, path, re_path

from vtt.pages.maps import views

_campaign = [
    path("maps/", views.maps, name="maps"),
    path("maps/new/", views.new_map, name="new_map"),
    path("maps/preview/", views.preview, name="map_preview"),
    path("maps/generate/", views.generate, name="map_generate"),
    path("maps/picture/", views.upload, name="map_picture"),
    path("maps/<int:pk>/", views.editor, name="map"),
    path("maps/<int:pk>/draft/", views.draft, name="map_draft"),
    path("maps/<int:pk>/duplicate/", views.duplicate, name="map_duplicate"),
    path("maps/<int:pk>/thumbnail/", views.thumbnail, name="map_thumbnail"),
    re_path(r"^pictures/(?P<name>[0-9a-z.]+)$", views.picture, name="picture"),
]

urlpatterns = [path("campaigns/<int:campaign>/", include(_campaign))]
