from django.urls import path

from vtt.pages.imports.lancer import items, npc_builder, own_pilot

urlpatterns = [
    path("campaigns/<int:campaign>/imports/npcs/", npc_builder.build, name="build_npc"),
    path("campaigns/<int:campaign>/imports/items/", items.attach, name="item_abilities"),
    # The lobby offers `own_import_GAME` to its players, if the campaign's game has such a route.
    path("play/<slug:token>/pilot/", own_pilot.upload, name="own_import_lancer"),
]
