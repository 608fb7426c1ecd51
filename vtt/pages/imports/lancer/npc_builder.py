"""Building an NPC: choose a class, then its tier, templates and features, with the sheet shown as it changes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from combat.engine.refusals import Refusal
from combat.rulesets.lancer.sheet.tiers import TIERS
from vtt.access.visitors import gm_page
from vtt.campaigns.models import Campaign
from vtt.formats.lancer.compendium import GAME, Compendium
from vtt.formats.lancer.entries import JsonEntry, Scaling, labelled, paragraphs
from vtt.formats.lancer.npcs import features_available, npc_sheet, templates_in
from vtt.formats.lancer.sheet_builder import SheetBuilder
from vtt.formats.parsed import listed
from vtt.imports.packs import content_of
from vtt.imports.saving import room_for_units, save_units
from vtt.pages.campaigns.views.storage import has_room


class NpcForm(forms.Form):
    name = forms.CharField(max_length=80, required=False, help_text="Leave it blank to use the class's.")
    tier = forms.TypedChoiceField(
        choices=[(tier, f"Tier {tier}") for tier in TIERS], coerce=int, widget=forms.RadioSelect
    )


@dataclass(frozen=True)
class FeatureChoice:
    feature: JsonEntry
    is_base: bool
    is_ticked: bool

    @property
    def summary(self) -> str:
        feature = self.feature
        reaches = (f"{each.line('type')} {each.formula('val')}" for each in feature.entries("range"))
        damage = (
            f"{each.formula('damage') or each.formula('val')} {each.word('type')}"
            for each in feature.entries("damage")
        )
        kind = feature.line("weapon_type") or feature.line("type")
        return " · ".join(filter(None, ("Base" * self.is_base, kind, *reaches, *damage)))

    @property
    def text(self) -> str:
        feature = self.feature
        return paragraphs(
            labelled("Trigger", feature.text("trigger")),
            feature.text("effect") or feature.text("detail") or feature.text("actions"),
            labelled("On hit", feature.text("on_hit")),
        )


@dataclass(frozen=True)
class FeatureGroup:
    """The class or a template, and its features. A template that is not ticked adds none of them."""

    owner: JsonEntry
    is_ticked: bool
    choices: list[FeatureChoice]
    missing: list[str]


@gm_page
@require_http_methods(["GET", "HEAD", "POST"])
def build(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if campaign.game != GAME:
        raise Http404
    sent = request.POST if request.method == "POST" else request.GET
    form = NpcForm(sent if "tier" in sent else None, initial={"tier": 1})
    form.is_valid()
    scaling = Scaling(tier=form.cleaned_data.get("tier", 1) if form.is_bound else 1)
    try:
        compendium = Compendium(content_of(campaign))
        npc_class = compendium.find("npc_classes", JsonEntry({"id": sent.get("class", "")}, scaling))
        if npc_class:
            return _builder_page(request, campaign, compendium, npc_class, form, sent)
        classes = list(_classes(compendium))
    except Refusal as refusal:
        messages.error(request, refusal.text)
        classes = []
    return render(request, "imports/lancer/npc_classes.html", {"campaign": campaign, "classes": classes})


def _classes(compendium: Compendium) -> Iterator[dict[str, str]]:
    for each in sorted(compendium.all("npc_classes", Scaling()), key=lambda each: each.name.casefold()):
        info = each.entry("info")
        yield {
            "id": each.id,
            "name": each.name,
            "role": each.line("role").capitalize(),
            "pack": compendium.source("npc_classes", each),
            "about": info.text("terse") or info.text("tactics"),
        }


def _builder_page(
    request: HttpRequest,
    campaign: Campaign,
    compendium: Compendium,
    npc_class: JsonEntry,
    form: NpcForm,
    sent: QueryDict,
) -> HttpResponse:
    own = _group(npc_class, True, compendium, sent)
    templates = [
        _group(each, each.id in sent.getlist("template"), compendium, sent)
        for each in templates_in(compendium, npc_class)
    ]
    taken = [own, *(each for each in templates if each.is_ticked)]
    grouped = {choice.feature.id for group in (own, *templates) for choice in group.choices}
    others = sorted(
        (each for each in compendium.all("npc_features", npc_class.scaling) if each.id not in grouped),
        key=lambda each: each.name.casefold(),
    )
    borrowed = set(sent.getlist("borrowed"))
    chosen = {
        choice.feature.id: choice.feature for group in taken for choice in group.choices if choice.is_ticked
    }
    chosen |= {each.id: each for each in others if each.id in borrowed}
    context: dict[str, Any] = {
        "campaign": campaign,
        "form": form,
        "own": own,
        "templates": templates,
        "others": others,
        "borrowed": borrowed,
    }
    builder = SheetBuilder(compendium)
    try:
        sheet = npc_sheet(npc_class, [each.owner for each in taken[1:]], list(chosen.values()), builder)
    except Refusal as refusal:
        return render(request, "imports/lancer/npc.html", context | {"fault": refusal.text})
    usual = npc_class.name.title() if npc_class.name.isupper() else npc_class.name
    unit = builder.unit(form.cleaned_data.get("name") or usual if form.is_bound else usual, sheet, "opponent")
    is_saving = request.method == "POST" and form.is_valid() and "preview" not in sent
    if is_saving and has_room(request, campaign, room_for_units([unit])):
        (entry,) = save_units(campaign, [unit])
        messages.success(request, f"{entry.name} is on the roster.")
        return redirect("build_npc" if "another" in sent else "roster", campaign.pk)
    warnings = list(builder.warnings)
    if missing := [each for group in taken for each in group.missing]:
        warnings.append(f"These features are in a pack that has not been imported: {listed(missing)}.")
    return render(request, "imports/lancer/npc.html", context | {"unit": unit, "warnings": warnings})


def _group(owner: JsonEntry, is_ticked: bool, compendium: Compendium, sent: QueryDict) -> FeatureGroup:
    """Base features start ticked."""
    available, ticked = features_available(owner, compendium), set(sent.getlist("feature"))
    is_fresh = "tier" not in sent
    choices = [
        FeatureChoice(feature, is_base, is_base if is_fresh else feature.id in ticked)
        for is_base, features in ((True, available.base), (False, available.optional))
        for feature in features
    ]
    return FeatureGroup(owner, is_ticked, choices, available.missing)
