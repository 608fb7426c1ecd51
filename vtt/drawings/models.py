"""Drawings are stored outside a fight's commits, so undo leaves them alone and a replay does not show them."""

from django.db import models

from combat.models import Encounter

FORMAT = 1


class Drawing(models.Model):
    """One stroke. `points` is JSON: axial coordinates in hundredths of a hex.

    A loose `template` is JSON too. It is kept as a drawing whose points are both at its origin.
    `seat` is its author's key. It is shown to the GM and to `side`, or to everyone if it `is_open`.
    """

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="drawings", db_index=False)
    key = models.CharField(max_length=120)
    format = models.PositiveSmallIntegerField(default=FORMAT)
    seat = models.CharField(max_length=80)
    side = models.CharField(max_length=80, blank=True)
    is_open = models.BooleanField(default=False)
    tone = models.CharField(max_length=10)
    points = models.TextField()
    template = models.TextField(blank=True, default="")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["encounter", "key"], name="one_drawing_a_key"),)

    def __str__(self) -> str:
        return f"Drawing {self.key}"


def copy_for_gms(source: int, target: int) -> None:
    """Copy one encounter's drawings to another, for GMs only, because no player could see them being drawn."""
    Drawing.objects.bulk_create(
        Drawing(encounter_id=target, **fields)
        for fields in Drawing.objects.filter(encounter=source)
        .order_by("pk")
        .values("key", "format", "seat", "tone", "points", "template")
    )
