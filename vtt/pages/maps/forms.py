"""The new-map form, and the field that every picture is uploaded through."""

import math
import secrets
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from msgspec.structs import replace

from combat import battlefields
from combat.battlefields import LONGEST_SIDE, SHORTEST_GENERATED_SIDE, Battlefield
from combat.hexes.board import Picture as LaidPicture
from combat.hexes.coords import Orientation
from vtt.campaigns.models import Campaign
from vtt.maps import pictures
from vtt.maps.layouts import encode_layout
from vtt.maps.models import NAME_LENGTH, Map, Picture
from vtt.play import quotas

GENERATED_KINDS = (("forest", "Forest"), ("town", "Town"), ("ship", "Ship interior"))


def new_seed() -> str:
    return str(secrets.randbelow(100_000))


class PictureField(forms.FileField):
    """Cleans to a `PreparedPicture`, for `Picture.objects.keep`, or to None."""

    def __init__(self, *, longest_side: int = pictures.MAX_SIDE, **options: Any) -> None:
        # The server drops a request that is far too large, with all that was typed, so the page checks first.
        limits = {"accept": "image/png,image/jpeg,image/webp", "data-max-bytes": pictures.MAX_BYTES}
        defaults: dict[str, Any] = {
            "help_text": f"{pictures.limits(longest_side)}.",
            "widget": forms.FileInput(limits),
        }
        super().__init__(**defaults | options)
        self.longest_side = longest_side

    def clean(self, data: Any, initial: Any = None) -> pictures.PreparedPicture | None:
        upload = super().clean(data)
        if not isinstance(upload, UploadedFile):
            return None
        try:
            return pictures.prepare(upload, longest_side=self.longest_side)
        except pictures.BadPicture as error:
            raise forms.ValidationError(str(error), "bad_picture") from None


class PictureForm(forms.Form):
    picture = PictureField()


def _side(label: str, initial: int) -> forms.IntegerField:
    message = f"Give a whole number from 1 to {LONGEST_SIDE}."
    messages = dict.fromkeys(("required", "invalid", "min_value", "max_value"), message)
    return forms.IntegerField(
        label=label, initial=initial, min_value=1, max_value=LONGEST_SIDE, error_messages=messages
    )


class GroundForm(forms.Form):
    """The ground that a map starts with."""

    kind = forms.ChoiceField(
        label="Start from",
        choices=(("blank", "Open ground"), *GENERATED_KINDS, ("picture", "A picture")),
        initial="blank",
        widget=forms.RadioSelect,
    )
    seed = forms.CharField(
        required=False, max_length=40, initial=new_seed, help_text="The same seed and size give the same map."
    )
    columns = _side("Columns", 28)
    rows = _side("Rows", 22)
    orientation = forms.ChoiceField(
        label="Hexes",
        choices=(("pointy", "Pointy top"), ("flat", "Flat top")),
        initial="pointy",
        widget=forms.RadioSelect,
    )

    def clean(self) -> None:
        if self.cleaned_data.get("kind") in battlefields.KINDS:
            for side in ("columns", "rows"):
                if self.cleaned_data.get(side, LONGEST_SIDE) < SHORTEST_GENERATED_SIDE:
                    self.add_error(side, f"A generated map needs at least {SHORTEST_GENERATED_SIDE}.")

    def battlefield(self) -> Battlefield:
        given = self.cleaned_data
        size = given["columns"], given["rows"], given["orientation"]
        if given["kind"] in battlefields.KINDS:
            return battlefields.generate(given["kind"], given["seed"] or new_seed(), *size)
        return Battlefield("Untitled map", battlefields.blank(*size), ((), ()))


class NewMapForm(GroundForm):
    name = forms.CharField(required=False, max_length=NAME_LENGTH, help_text="You can leave this for later.")
    metres_per_hex = forms.FloatField(label="Metres to a hex", min_value=0.01, max_value=100_000)
    picture = PictureField(required=False)

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("kind") != "picture":
            self.errors.pop("picture", None)
        elif "picture" not in self.errors and not self.cleaned_data["picture"]:
            self.add_error("picture", "Choose the picture to lay the grid on.")

    def save(self, campaign: Campaign) -> Map | None:
        """If there is no room for it, the form says so."""
        given, ground = self.cleaned_data, self.battlefield()
        board = replace(ground.board, metres_per_hex=given["metres_per_hex"])
        art = given["picture"] if given["kind"] == "picture" else None
        if refusal := quotas.refusal(
            campaign, len(encode_layout(board, ground.starts)) + (art.size if art else 0)
        ):
            self.add_error(None, refusal)
            return None
        if art:
            picture = Picture.objects.keep(campaign, art)
            laid = _fitted(picture, given["columns"], given["rows"], board.orientation)
            board = replace(board, picture=laid)
        return Map.objects.add(campaign, given["name"] or ground.name, board, ground.starts)


def _fitted(picture: Picture, columns: int, rows: int, orientation: Orientation) -> LaidPicture:
    """The whole picture on the map, until the GM lines the grid up."""
    pitch = math.sqrt(3) / 2
    across, down = (pitch, 1.0) if orientation == "flat" else (1.0, pitch)
    step = max(1.0, picture.width / (columns * across), picture.height / (rows * down))
    q, r = ((pitch, 0.5), (0.0, 1.0)) if orientation == "flat" else ((1.0, 0.0), (0.5, pitch))
    return LaidPicture(
        picture.url, (step / 4, step / 4), (q[0] * step, q[1] * step), (r[0] * step, r[1] * step)
    )
