"""A campaign, the people at its table, and what its GM keeps for it."""

import secrets
from typing import Any, ClassVar, Self, TypeVar

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from combat.abilities.definition.ability import Ability
from combat.abilities.editor.games import has_abilities, upgraded_ability
from combat.engine.commands import Actor
from combat.engine.looks import Look, silhouette_off_the_map
from combat.engine.refusals import checked
from combat.engine.registry import ruleset_named
from combat.engine.ruleset import Ruleset
from combat.engine.sheets.changes import Change
from combat.engine.state import PARTY
from combat.engine.storage import upgrades
from combat.engine.storage.encoding import read_changes
from combat.models import Encounter

_M = TypeVar("_M", bound=models.Model)


def new_token() -> str:
    """The secret part of a link. Hex digits survive any chat program's idea of where a link ends."""
    return secrets.token_hex(16)


def new_seat_key() -> str:
    return secrets.token_hex(4)


class BinQuerySet(models.QuerySet[_M]):
    def not_binned(self) -> Self:
        """Only the rows that are not in the bin."""
        return self.filter(binned=None)


class RevisionedModel(models.Model):
    """A row that two GMs may edit at once, and may put in the bin. Each form carries the `revision` that it shows."""

    # The field whose shape the row's `format` names, if it has one.
    versioned_field: ClassVar[str] = ""

    revision = models.PositiveIntegerField(default=0, editable=False)
    binned = models.DateTimeField(null=True, blank=True, editable=False)

    objects: ClassVar[BinQuerySet[Self]] = BinQuerySet.as_manager()  # type: ignore[assignment]

    class Meta:
        abstract = True

    def revise(self, seen: int | None, **changes: Any) -> bool:
        """Store `changes`, unless the row has changed since revision `seen`.

        With None it always stores them. No signal is sent.
        """
        if self.versioned_field in changes:
            changes["format"] = upgrades.FORMAT
        rows = type(self).objects.filter(pk=self.pk)
        if seen is not None:
            rows = rows.filter(revision=seen)
        stored = rows.update(revision=models.F("revision") + 1, **changes)
        self.refresh_from_db()
        return bool(stored)


class Campaign(RevisionedModel):
    """Its links lead to the `current` encounter, or else to the `lobby`.

    `origin` names the demo or scenario file that made it. With no `owner`, it is the server owner's.
    `notices` counts the changes to what the lobby shows, so that open pages know when to fetch it again.
    """

    versioned_field = "house_rules"

    name = models.CharField(max_length=200)
    game = models.CharField(max_length=80)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True)
    format = models.PositiveSmallIntegerField(default=upgrades.FORMAT, editable=False)
    house_rules = models.JSONField(default=dict, blank=True)
    current = models.ForeignKey(Encounter, models.SET_NULL, null=True, blank=True, related_name="+")
    lobby = models.ForeignKey(Encounter, models.SET_NULL, null=True, editable=False, related_name="+")
    notices = models.PositiveIntegerField(default=0, editable=False)
    invite = models.CharField(max_length=64, default=new_token, unique=True, editable=False)
    origin = models.TextField(blank=True, editable=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["origin"], condition=~models.Q(origin=""), name="one_per_origin"),
        )

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])

    @property
    def ruleset(self) -> Ruleset[Any]:
        return ruleset_named(self.game)

    @property
    def rules(self) -> msgspec.Struct:
        rules = upgrades.upgraded_house_rules(self.ruleset, self.house_rules, self.format)
        return checked(rules, self.ruleset.house_rules_type, "house_rules")

    @property
    def has_abilities(self) -> bool:
        return has_abilities(self.ruleset)

    @property
    def characters(self) -> "BinQuerySet[RosterEntry]":
        return (
            RosterEntry.objects.not_binned()
            .filter(campaign=self, part=RosterEntry.Part.CHARACTER)
            .select_related("seat")
        )

    @property
    def first_gm_seat(self) -> "Seat | None":
        """The GM's seat that the campaign began with, which can be neither demoted nor removed."""
        return self.seats.filter(role=Seat.Role.GM).first()

    def give_first_seat_to_owner(self) -> None:
        """The seat gets a new link, so that the previous owner can no longer open it."""
        if seat := self.first_gm_seat:
            seat.user, seat.token = self.owner, new_token()
            seat.save()


class CampaignItem(RevisionedModel):
    """Something of a campaign's that the bin can hold. A subclass adds the foreign key `campaign`."""

    # The word for its model in the bin's addresses.
    kind: ClassVar[str]

    name = models.CharField(max_length=200)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def restore(self) -> None:
        self.revise(None, binned=None)


class CampaignEncounter(CampaignItem):
    """An encounter's place in a campaign. The combat app knows nothing of campaigns.

    A draft never reaches the table. A copy of it does, so nothing of its preparation can be read there. In a draft
    of format 1, `enrolled` is the id of the latest roster entry that its GM could have left out on purpose.

    A fight shares its `series` with its forks and with each time that it is played again. The roster holds the results
    of one of them at most, which is then `carried`. The GM is asked about a fight's results until they are `settled`.
    """

    kind = "scene"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    encounter = models.OneToOneField(Encounter, models.CASCADE, related_name="campaign_encounter")
    is_draft = models.BooleanField(default=False, editable=False)
    enrolled = models.BigIntegerField(default=0, editable=False)
    series = models.CharField(max_length=64, default=new_token, editable=False)
    carried = models.BooleanField(default=False, editable=False)
    settled = models.BooleanField(default=True, editable=False)

    class Meta:
        ordering = ("-pk",)
        verbose_name = "encounter"
        db_table = "campaigns_scene"

    def get_absolute_url(self) -> str:
        return reverse("encounter", args=[self.campaign_id, self.pk])

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        return self.encounter.delete(*args, **kwargs)


class Seat(models.Model):
    """One person's place at the table.

    Everyone there may know its `key`. Its `token` lets a person take the seat, and so does signing in as its
    `user`.
    """

    class Role(models.TextChoices):
        GM = "gm", "GM"
        PLAYER = "player", "Player"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True)
    key = models.CharField(max_length=16, default=new_seat_key, editable=False)
    token = models.CharField(max_length=64, default=new_token, unique=True, editable=False)
    name = models.CharField(max_length=80)
    role = models.CharField(max_length=10, choices=Role.choices, default=Role.PLAYER)
    side = models.CharField(max_length=80, default=PARTY)

    class Meta:
        ordering = ("pk",)
        constraints = (models.UniqueConstraint(fields=["campaign", "key"], name="one_seat_a_key"),)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=["play", self.token])

    @property
    def is_gm(self) -> bool:
        return self.role == self.Role.GM

    @property
    def actor(self) -> Actor:
        if self.is_gm:
            return Actor("gm", self.key, None, self.name)
        return Actor("player", self.key, self.side, self.name)


class RosterEntry(CampaignItem):
    """A sheet that outlasts a fight. With no `seat`, any player commands a character.

    `sheet` is JSON text, in the shape that `format` names, and only `vtt.play.history` changes it. `uploaded` is the
    sheet as its file last gave it, in `uploaded_format`. `picture` is a path on this server. `machine` is what a
    character usually crews. Its units carry its `source`, which no unit from elsewhere can share by chance.
    """

    class Part(models.TextChoices):
        CHARACTER = "character", "Player character"
        OPPONENT = "opponent", "Opponent"

    kind = "rosterentry"

    versioned_field = "sheet"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="roster")
    source = models.CharField(max_length=64, default=new_token, editable=False)
    part = models.CharField(max_length=10, choices=Part.choices)
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="characters")
    format = models.PositiveSmallIntegerField(default=upgrades.FORMAT, editable=False)
    sheet = models.TextField(editable=False)
    uploaded = models.TextField(blank=True, editable=False)
    uploaded_format = models.PositiveSmallIntegerField(null=True, blank=True, editable=False)
    machine = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="crew")
    picture = models.CharField(max_length=200, blank=True)
    secret_name = models.CharField(max_length=80, blank=True)
    notes = models.TextField(blank=True)

    class Meta:
        ordering = ("name", "pk")
        verbose_name = "sheet"

    def get_absolute_url(self) -> str:
        return reverse("read_sheet", args=[self.campaign_id, self.pk])

    @property
    def is_character(self) -> bool:
        return self.part == self.Part.CHARACTER

    @property
    def values(self) -> dict[str, Any]:
        """The sheet in today's format."""
        sheet = msgspec.json.decode(self.sheet, type=dict[str, Any])
        if upgrades.is_current(self.format):
            return sheet
        # Reading it fills in the fields that are newer than it is, so that it compares equal to its copies.
        game = self.campaign.ruleset
        whole = game.read_sheet(upgrades.upgraded_sheet(game, sheet, self.format))
        return msgspec.json.decode(msgspec.json.encode(whole), type=dict[str, Any])

    @property
    def look(self) -> Look:
        game, side = self.campaign.ruleset, PARTY if self.is_character else "enemies"
        return Look(silhouette_off_the_map(game, self.name, side, game.read_sheet(self.values)))

    def as_unit(self) -> dict[str, Any]:
        """A copy for the `add_units` command. The caller adds its position."""
        return {
            "name": self.name,
            "side": PARTY if self.is_character else "enemies",
            "controller": self.seat.key if self.seat else None,
            "picture": self.picture,
            "secret_name": self.secret_name,
            "notes": self.notes,
            "source": self.source,
            "roster_revision": self.revision if self.is_character else None,
            "sheet": self.values,
        }


class SheetEvent(models.Model):
    """One line of a sheet's history: what made it its `revision`. A fight's results name that fight's `series`.

    `recorded` is a list of changes as JSON text, in the shape that `format` names.
    """

    entry = models.ForeignKey(RosterEntry, models.CASCADE, related_name="history")
    revision = models.PositiveIntegerField()
    reason = models.CharField(max_length=300)
    author = models.CharField(max_length=80, blank=True)
    series = models.CharField(max_length=64, blank=True)
    format = models.PositiveSmallIntegerField(default=upgrades.FORMAT, editable=False)
    recorded = models.TextField(editable=False)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("revision", "pk")

    def __str__(self) -> str:
        return self.reason

    def changes(self, game: Ruleset[Any]) -> list[Change]:
        return read_changes(game, self.recorded, self.format)


class LibraryAbility(CampaignItem):
    """An ability to copy onto sheets. The GMs read it, and the `seat` of a player who wrote it, or all if `shared`.

    `definition` is JSON text, in the shape that `format` names. `items` are the ids of the content's items that it is
    attached to.
    """

    kind = "ability"

    versioned_field = "definition"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="abilities")
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="abilities")
    shared = models.BooleanField(default=False)
    format = models.PositiveSmallIntegerField(default=upgrades.FORMAT, editable=False)
    definition = models.TextField(editable=False)
    items = models.JSONField(default=list, blank=True, editable=False)

    class Meta:
        ordering = ("name", "pk")
        verbose_name = "ability"
        verbose_name_plural = "abilities"

    def get_absolute_url(self) -> str:
        return reverse("abilities", args=[self.campaign_id])

    @property
    def ability(self) -> Ability:
        raw = upgraded_ability(self.campaign.ruleset, msgspec.json.decode(self.definition), self.format)
        return checked(raw, Ability, "ability")


class Handout(CampaignItem):
    """A picture, a note or both. The group sees those that are `shown`, latest first."""

    kind = "handout"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="handouts")
    text = models.TextField(blank=True)
    picture = models.CharField(max_length=200, blank=True)
    shown = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ("-pk",)
