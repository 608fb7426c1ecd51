from django.urls import include, path

from vtt.pages.imports import packs, views

_campaign = [
    path("imports/", views.imports, name="imports"),
    path("imports/archive/", views.export_campaign, name="export_campaign"),
    path("imports/files/<slug:transfer>/", views.transfer, name="transfer"),
    path("imports/packs/<int:pack>/", packs.share, name="share_pack"),
    path("imports/library/<int:pack>/", packs.library_pack, name="library_pack"),
    path("encounters/<int:encounter>/scenario/", views.export_encounter, name="export_encounter"),
]

urlpatterns = [
    path("campaigns/<int:campaign>/", include(_campaign)),
    path("import/", views.own_imports, name="own_imports"),
    path("import/<slug:transfer>/", views.own_transfer, name="own_transfer"),
]
