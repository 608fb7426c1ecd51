"""The forms of the GM's pages."""

import secrets
from functools import cache
from typing import Any, ClassVar, TypeVar

import msgspec
from django import forms
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.text import Truncator
from msgspec.structs import replace

from combat.battlefields import KINDS
from combat.engine.crew_rules import NEEDS_A_PILOT
from combat.engine.gm.units import require_within_limits
from combat.engine.looks import silhouette_off_the_map
from combat.engine.refusals import Refusal, checked
from combat.engine.registry import installed
from combat.engine.ruleset import FOR_PLAYERS, Ruleset
from combat.engine.sheets.changes import changes_between, in_words, lines_of
from combat.engine.state import ENEMIES, PARTY
from combat.projection.questions import Forms
from combat.projection.replies import forms_of
from vtt.campaigns.models import Campaign, RevisionedModel, RosterEntry, Seat
from vtt.maps.models import Picture, atomic_with_pictures
from vtt.pages.campaigns.shapes import SheetPage
from vtt.pages.maps.forms import PictureField
from vtt.play import crews, quotas, roster
from vtt.play.merging import Clash, merged, nested

_R = TypeVar("_R", bound=RevisionedModel)

MOST_SEATS = 60
PLAYER_HAS_LEFT = "That player has left the campaign."
_IN_THE_BIN = "Someone has moved this to the bin. Restore it from there in another tab, and save again."
_FOCUS = {"autofocus": True}


class LineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class ProseField(forms.CharField):
    widget = forms.Textarea({"rows": 4})

    def to_python(self, value: Any) -> str:
        """Browsers post line ends as two characters, though they count them as one."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


class JsonObjectField(forms.Field):
    """A JSON object in a hidden field."""

    widget = forms.HiddenInput

    def prepare_value(self, value: Any) -> Any:
        return msgspec.json.encode(value).decode() if isinstance(value, dict) else value

    def clean(self, value: Any) -> dict[str, Any]:
        if "\\u0000" in (value or ""):
            raise ValidationError("Null characters are not allowed.")
        try:
            return msgspec.json.decode(value or "", type=dict[str, Any])
        except (msgspec.DecodeError, RecursionError):
            raise ValidationError("This form arrived damaged. Load the page again.") from None


class SharedForm(forms.Form):
    """Edits what someone else may be editing. It remembers what it showed, and so stores only what was changed.

    `generated` names the field whose inputs the page's script makes from the game's schema.
    """

    generated: ClassVar[str] = ""
    base = JsonObjectField()

    def __init__(self, request: HttpRequest, campaign: Campaign, saved: dict[str, Any]) -> None:
        posted = request.method == "POST"
        data, files = (request.POST.copy(), request.FILES) if posted else (None, None)
        super().__init__(data, files, initial=saved | {"base": saved})
        self.campaign, self.saved = campaign, saved

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        if not typed.keys() >= {"base", *self.saved}:
            return typed
        values, clashes = merged(typed["base"], {key: typed[key] for key in self.saved}, self.saved)
        values = {key: values.get(key, typed[key]) for key in self.saved}
        typed |= values
        if clashes:
            self._show(values | {"base": self.saved})
        for (field, *inner), theirs, _ in clashes:
            place = f"{'.'.join((field, *inner))}: " if inner else ""
            now = (
                ""
                if field in ("picture", "seat", "machine")
                else f" to “{Truncator(in_words(theirs)).chars(300)}”"
            )
            message = f"{place}Someone else has just changed this{now}. Save again to replace it with yours."
            self.add_error(field, message)
        self._report_clashes([clash for clash in clashes if clash.path[0] == self.generated])
        if self.generated in typed:
            try:
                typed[self.generated] = self.read_generated(typed[self.generated])
            except Refusal as refusal:
                self.add_error(self.generated, refusal.text)
        return typed

    def show_unsaved(self) -> None:
        """Shows what was posted, neither checked nor merged, so that it can be posted again later."""
        self.initial, self.is_bound = {key: self.data[key] for key in self.data}, False

    def read_generated(self, raw: dict[str, Any]) -> Any:
        return raw

    def store(self, row: RevisionedModel, **changes: Any) -> bool:
        if row.binned:
            self.add_error(None, _IN_THE_BIN)
            return False
        if not (stored := row.revise(row.revision, **changes)):
            self.add_error(None, "Someone else saved this at the same moment. Save again.")
        return stored

    @property
    def script_data(self) -> Any:
        refusal = str(self.errors[self.generated][0]) if self.generated in self.errors else None
        return msgspec.to_builtins(self._page(refusal))

    def _page(self, refusal: str | None) -> SheetPage:
        return SheetPage(self.generated, forms_of(self.campaign.ruleset), refusal)

    def _report_clashes(self, clashes: list[Clash]) -> None:
        """The generated fields show one message, and nobody must replace a value that they were not shown."""
        if len(clashes) > 1:
            game = self.campaign.ruleset
            kind = game.sheet_type if self.generated == "sheet" else game.house_rules_type
            lines = [
                line
                for (_, *path), theirs, mine in clashes
                for line in lines_of(changes_between(kind, nested(path, theirs), nested(path, mine)))
            ]
            self.add_error(None, f"Saving again replaces what someone else has just set. {' · '.join(lines)}")

    def _show(self, values: dict[str, Any]) -> None:
        self.data = {**{key: self.data[key] for key in self.data}, **values}


def editable(request: HttpRequest, rows: QuerySet[_R], pk: int) -> _R:
    """A POST also finds a row that went to the bin while its form was open, so that the form can keep what was
    typed.
    """
    return get_object_or_404(rows if request.method == "POST" else rows.filter(binned=None), pk=pk)


class PicturedForm(SharedForm):
    """Edits or makes a row with a picture. An upload is stored only together with that row.

    `player` is whose quota it counts towards, unless a GM fills it in.
    """

    player: Seat | None = None
    picture = forms.CharField(required=False, widget=forms.HiddenInput)
    no_picture = forms.BooleanField(required=False, label="Remove the picture")

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        path = "" if typed.get("no_picture") else typed.get("picture", "")
        if upload := typed.get("upload"):
            self._uploaded = Picture(campaign=self.campaign, seat=self.player, suffix=upload.suffix)
            path = self._uploaded.url
        elif path != self.saved["picture"] and not Picture.objects.at(self.campaign, path):
            path = ""
        typed["picture"] = path
        self._show({"picture": path, "no_picture": False})
        typed = super().clean()
        if upload:
            self._show({"picture": self.saved["picture"]})
        return typed

    def store(self, row: RevisionedModel, **changes: Any) -> bool:
        upload = self.cleaned_data["upload"]
        growth = sum(
            len(new) - len(getattr(row, key)) for key, new in changes.items() if isinstance(new, str)
        )
        is_small = row.pk is not None and not upload and growth <= quotas.SMALL_EDIT
        needed = 0 if is_small else growth + (upload.size if upload else 0)
        if refusal := quotas.refusal(self.campaign, needed, self.player):
            self.add_error(None, refusal)
            return False
        with atomic_with_pictures():
            if row.pk is None:
                for key, value in changes.items():
                    setattr(row, key, value)
                row.save()
            elif not super().store(row, **changes):
                return False
            if upload:
                self._uploaded.store(upload)
        return True


@cache
def _with_whole_ready_mades(game: Ruleset[Any]) -> Forms:
    """The fields cannot show a ready-made's shorthand, such as a weapon that is only a name."""
    offered = forms_of(game)
    whole = (replace(each, sheet=roster.plain(game.read_sheet(each.sheet))) for each in offered.ready_made)
    return replace(offered, ready_made=tuple(whole))


def _starters(game: Ruleset[Any], with_machines: bool) -> tuple[int, ...]:
    """The ready-mades that are for players, or else all that need no pilot. Only a GM gives a pilot a machine."""
    groups = [each.group for each in _with_whole_ready_mades(game).ready_made]
    offered = {FOR_PLAYERS} if FOR_PLAYERS in groups else set(groups) - {NEEDS_A_PILOT}
    offered |= {NEEDS_A_PILOT} if with_machines else set()
    return tuple(index for index, group in enumerate(groups) if group in offered)


class SheetForm(PicturedForm):
    """What a player may edit of their own character."""

    generated = "sheet"
    name = LineField(max_length=80)
    upload = PictureField(required=False, longest_side=512, label="Token picture")
    sheet = JsonObjectField()

    def clean(self) -> dict[str, Any]:
        """Sheets that already share a name may keep it."""
        typed = super().clean()
        name = typed.get("name", "").casefold()
        if name and name != self.saved["name"].casefold():
            taken = self.campaign.roster.not_binned().values_list("name", flat=True)
            if name in map(str.casefold, taken):
                self.add_error(
                    "name", "Another sheet in this campaign has that name. Choose a different one."
                )
        return typed

    @property
    def fitting_silhouette(self) -> str:
        """What the sheet, as it was saved, shows if it names none."""
        game, saved = self.campaign.ruleset, self.saved
        sheet = game.read_sheet({key: each for key, each in saved["sheet"].items() if key != "silhouette"})
        side = ENEMIES if saved.get("part") == RosterEntry.Part.OPPONENT else PARTY
        return silhouette_off_the_map(game, saved["name"], side, sheet)

    def _page(self, refusal: str | None) -> SheetPage:
        game = self.campaign.ruleset
        making = None if self.saved["name"] else self.saved.get("part", "character")
        starters = _starters(game, with_machines="machine" in self.saved)
        return SheetPage("sheet", _with_whole_ready_mades(game), refusal, making, starters)

    def read_generated(self, raw: dict[str, Any]) -> str:
        game = self.campaign.ruleset
        require_within_limits(game, game.read_sheet(raw), [game.read_sheet(self.saved["sheet"])])
        return roster.stored_sheet(self.campaign, raw)


class GmSheetForm(SheetForm):
    part = forms.ChoiceField(choices=RosterEntry.Part.choices, label="Role")
    secret_name = LineField(required=False, max_length=80, help_text="Only GMs see it.")
    notes = ProseField(required=False, max_length=4000, label="Your notes", help_text="Only GMs see them.")

    def __init__(self, request: HttpRequest, campaign: Campaign, saved: dict[str, Any]) -> None:
        super().__init__(request, campaign, saved)
        seats = [("", "Any player"), *campaign.seats.values_list("key", "name")]
        self.fields["seat"] = forms.ChoiceField(
            choices=seats,
            required=False,
            label="Played by",
            error_messages={"invalid_choice": PLAYER_HAS_LEFT},
        )
        # The saved one stays on offer even from the bin, so that saving something else does not lose it.
        machines = {*crews.machines(campaign), *campaign.roster.filter(pk=saved["machine"] or 0)}
        self.has_machines = bool(machines)
        self.fields["machine"] = forms.ChoiceField(
            choices=[("", "Nothing"), *((str(each.pk), each.name) for each in sorted(machines, key=str))],
            required=False,
            label="Usually crews",
            help_text="They start aboard it in the encounters that you prepare from now on.",
            error_messages={"invalid_choice": "That machine has left the party, or no longer needs a pilot."},
        )

    def clean(self) -> dict[str, Any]:
        typed, game = super().clean(), self.campaign.ruleset
        if typed.get("machine") and not self.errors:
            if typed["part"] != RosterEntry.Part.CHARACTER:
                self.add_error("machine", "Only a player character has a usual machine. Choose Nothing.")
            elif not game._crew.can_pilot(game.read_sheet(msgspec.json.decode(typed["sheet"]))):
                self.add_error("machine", "Only a person can crew a machine. Choose Nothing.")
        return typed


class HandoutForm(PicturedForm):
    name = LineField(max_length=200, label="Title")
    text = ProseField(required=False, max_length=10_000, label="Note")
    upload = PictureField(required=False, longest_side=2560, label="Picture")


class SettingsForm(SharedForm):
    generated = "house_rules"
    name = LineField(max_length=200)
    house_rules = JsonObjectField()

    def read_generated(self, raw: dict[str, Any]) -> dict[str, Any]:
        return roster.plain(checked(raw, self.campaign.ruleset.house_rules_type, "house_rules"))


class RenameForm(SharedForm):
    name = LineField(max_length=200, help_text="Players see it once the encounter is on the table.")


class CampaignForm(forms.Form):
    name = LineField(max_length=200, label="Campaign name")
    game = forms.ChoiceField(
        choices=lambda: [(key, game.title) for key, game in installed().items()], widget=forms.RadioSelect
    )


class EncounterForm(forms.Form):
    """`battlefield` is a kind to generate from `seed`, "blank", or the id of one of the campaign's maps."""

    name = LineField(max_length=200, help_text="Players see it once the encounter is on the table.")
    seed = forms.IntegerField(min_value=0, max_value=10**9, widget=forms.HiddenInput)
    fog = forms.ChoiceField(
        choices=(("off", "Off"), ("sight", "By line of sight"), ("painted", "Painted by you")),
        initial="off",
        help_text="On a dark map, Off becomes By line of sight, so that the unlit stays hidden.",
        widget=forms.RadioSelect,
    )

    def __init__(self, request: HttpRequest, campaign: Campaign, name: str) -> None:
        self.maps = {str(each.pk): each for each in campaign.maps.not_binned().defer("layout")}
        choices = [*self.maps, *KINDS, "blank"]
        chosen = request.GET.get("map")
        initial = {"name": name, "seed": secrets.randbelow(10**6), "battlefield": chosen or choices[0]}
        if rerolls := "reroll" in request.POST:
            initial |= {field: request.POST.get(field, "") for field in ("name", "fog", "battlefield")}
        super().__init__(request.POST if request.method == "POST" and not rerolls else None, initial=initial)
        self.fields["battlefield"] = forms.ChoiceField(
            choices=[(key, key) for key in choices],
            error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose one of these battlefields."),
        )


class SeatForm(forms.Form):
    name = LineField(
        max_length=40, label="Your name", widget=forms.TextInput(_FOCUS | {"autocomplete": "nickname"})
    )

    def __init__(self, request: HttpRequest, campaign: Campaign, seat: Seat | None = None) -> None:
        super().__init__(request.POST if request.method == "POST" else None, initial={"name": seat or ""})
        self.others = campaign.seats.exclude(pk=seat.pk if seat else 0)

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        names = [other.name.casefold() for other in self.others]
        if len(names) >= MOST_SEATS:
            raise ValidationError(f"This campaign is full: it has {MOST_SEATS} seats.")
        if name.casefold() in names:
            raise ValidationError(
                "Someone here has that name already. If it is you, ask the GM for your link."
            )
        return name
