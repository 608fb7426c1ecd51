"""A campaign, the people at its table, and what its GM keeps for it."""

import secrets

from django.db import models
from django.urls import reverse

from combat.engine.commands import Actor
from combat.engine.state import PARTY
from combat.models import Encounter


def new_token() -> str:
    """The secret part of a link. Hex digits survive any chat program's idea of where a link ends."""
    return secrets.token_hex(16)


def new_seat_key() -> str:
    return secrets.token_hex(4)


class Campaign(models.Model):
    """Its links lead to the `current` encounter. `origin` names the demo or scenario file that made it."""

    name = models.CharField(max_length=200)
    game = models.CharField(max_length=80)
    house_rules = models.JSONField(default=dict, blank=True)
    current = models.ForeignKey(Encounter, models.SET_NULL, null=True, blank=True, related_name="+")
    origin = models.TextField(blank=True, editable=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["origin"], condition=~models.Q(origin=""), name="one_per_origin"),
        )

    def __str__(self) -> str:
        return self.name


class Scene(models.Model):
    """An encounter's place in a campaign. The combat app knows nothing of campaigns."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="scenes")
    encounter = models.OneToOneField(Encounter, models.CASCADE, related_name="scene")

    def __str__(self) -> str:
        return str(self.encounter)


class Map(models.Model):
    """`board` is a Board as JSON text, in the shape that `format` names."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="maps")
    name = models.CharField(max_length=200)
    format = models.PositiveSmallIntegerField()
    board = models.TextField()
    updated = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.name


class Seat(models.Model):
    """One person's place. Everyone at the table may know its `key`; its `token` lets them sit in it."""

    class Role(models.TextChoices):
        GM = "gm", "GM"
        PLAYER = "player", "Player"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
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
    def actor(self) -> Actor:
        if self.role == self.Role.GM:
            return Actor("gm", self.key, None, self.name)
        return Actor("player", self.key, self.side, self.name)
