from django.urls import include, path

from vtt.pages.abilities import editor, library

_seat = [
    path("", library.page, name="own_abilities"),
    path("forms/", editor.forms, name="ability_forms"),
    path("read/", editor.read, name="read_abilities"),
    path("try/", editor.trial, name="try_ability"),
    path("export/", editor.export, name="export_abilities"),
    path("keep/", library.keep, name="keep_ability"),
    path("discard/", library.discard, name="discard_ability"),
    path("import/", library.upload, name="import_abilities"),
]

urlpatterns = [
    path("campaigns/<int:campaign>/abilities/", library.tab, name="abilities"),
    path("play/<slug:token>/abilities/", include(_seat)),
]
