"""A fight as it is stored. Only combat.service writes these rows.

JSON is kept as text, because the order of its keys matters and PostgreSQL's JSONB would lose it.
"""

import uuid

from django.db import models


class Encounter(models.Model):
    """`opening` is the state of commit 0. `uid` names it in addresses, where a count would tell too much."""

    uid = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    name = models.CharField(max_length=200)
    ruleset = models.CharField(max_length=80, editable=False)
    format = models.PositiveSmallIntegerField(editable=False)
    opening = models.TextField(editable=False)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class Commit(models.Model):
    """One command and what came of it.

    `change` leads from the state before. Now and then `snapshot` also leads here from the opening.
    A refused command has a row with no number and no change, so that one constraint on `key` gives each
    command one result, whichever processes it reaches.
    """

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="commits", db_index=False)
    number = models.PositiveIntegerField(null=True)
    key = models.CharField(max_length=32)
    format = models.PositiveSmallIntegerField()
    seat = models.CharField(max_length=80)
    command = models.TextField(blank=True)
    refused = models.TextField(blank=True)
    change = models.TextField(blank=True)
    snapshot = models.TextField(blank=True)
    entries = models.TextField(blank=True)
    created = models.DateTimeField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["encounter", "number"], name="one_commit_a_number"),
            models.UniqueConstraint(fields=["encounter", "key"], name="one_fate_a_command"),
        )

    def __str__(self) -> str:
        return "Refused command" if self.number is None else f"Commit {self.number}"
