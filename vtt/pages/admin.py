"""The operator's admin. A campaign can be given a new owner here, and fights can only be read."""

from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.http import HttpRequest

from combat.models import Commit, Encounter
from vtt.campaigns.models import Campaign

if TYPE_CHECKING:
    _ModelAdmin = admin.ModelAdmin[Any]
else:
    _ModelAdmin = admin.ModelAdmin


class _Existing(_ModelAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class _Record(_Existing):
    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Campaign)
class CampaignAdmin(_Existing):
    list_display = ("name", "game", "owner", "created", "binned")
    fields = ("name", "owner")
    view_on_site = False

    def save_model(self, request: HttpRequest, obj: Campaign, form: Any, change: bool) -> None:
        obj.save(update_fields=self.fields)
        if "owner" in form.changed_data:
            obj.give_first_seat_to_owner()


@admin.register(Encounter)
class EncounterAdmin(_Record):
    list_display = ("name", "ruleset", "created")
    fields = list_display


@admin.register(Commit)
class CommitAdmin(_Record):
    list_display = ("encounter", "number", "seat", "created")
    fields = (*list_display, "command", "refused")
