"""Who may make an account."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.db import models
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from vtt.campaigns.models import Seat, new_token

INVITATION_DAYS = 14


class Invitation(models.Model):
    """A link that makes one account. The owner's works for as long as the server has none."""

    token = models.CharField(max_length=64, default=new_token, unique=True, editable=False)
    for_owner = models.BooleanField(default=False, editable=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("pk",)
        constraints = (
            models.UniqueConstraint(
                fields=["for_owner"], condition=models.Q(for_owner=True), name="one_for_the_owner"
            ),
        )

    def __str__(self) -> str:
        return "The owner's invitation" if self.for_owner else "A GM's invitation"

    def get_absolute_url(self) -> str:
        return reverse("welcome", args=[self.token])

    @property
    def is_good(self) -> bool:
        if self.for_owner:
            return not has_owner()
        return timezone.now() < self.created + timedelta(days=INVITATION_DAYS)


class Policy(models.Model):
    """The owner's choices for the whole server. There is at most one row."""

    open_sign_up = models.BooleanField(default=False)

    def __str__(self) -> str:
        return "Server policy"


def has_owner() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def signing_up_is_open() -> bool:
    return Policy.objects.filter(open_sign_up=True).exists()


def set_up_link() -> str | None:
    """The path that makes the owner's account, until there is one. It is the same for every start and replica."""
    return None if has_owner() else Invitation.objects.get_or_create(for_owner=True)[0].get_absolute_url()


@receiver(post_save, sender=User)
def _withdraw_links(instance: User, **_: object) -> None:
    """A GM's table link needs no signing in, so it must go when the account is disabled."""
    if not instance.is_active:
        for seat in Seat.objects.filter(user=instance):
            seat.token = new_token()
            seat.save(update_fields=["token"])
