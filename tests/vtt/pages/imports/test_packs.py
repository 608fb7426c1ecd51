"""Whose content packs are, and what may change a campaign's."""

import json

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.urls import reverse
from django.utils import timezone

from tests.support.archives import archive_of, brought_in
from tests.support.campaigns import holding, new_campaign, signed_in
from tests.support.uploads import confirm, imported, upload
from tests.vtt.formats.mapfiles import zipped
from vtt.campaigns.models import Campaign


def gear(version):
    weapons = [{"id": "mw_maul", "name": f"Maul {version}", "mount": "Main"}]
    return {
        "gear.lcp": zipped(
            {"lcp_manifest.json": {"name": "Gear", "version": version}, "weapons.json": weapons}
        )
    }


def versions(*campaigns):
    """As the NPC builder and the pilot reader are given them."""
    from vtt.pages.imports.lancer.npc_builder import content_of

    return [" ".join(each.version for each in content_of(campaign)) for campaign in campaigns]


def lancer(name, **options):
    return new_campaign("lancer", name=name, **options)


@pytest.fixture
def first(db):
    return lancer("First")


@pytest.fixture
def second(db):
    return lancer("Second")


@pytest.fixture
def owner(first, second):
    """Both campaigns have version 2."""
    imported(client := signed_in(first.owner), first, gear("2"))
    assert versions(first, second) == ["2", "2"]
    return client


def library_page(client, campaign):
    (row,) = client.get(reverse("imports", args=[campaign.pk])).context["library"]
    return reverse("library_pack", args=[campaign.pk, row.pack.pk])


@pytest.mark.parametrize(("version", "for_new_ones"), [("1", "2"), ("10", "10")])
def test_another_version_changes_only_the_campaign_that_it_is_uploaded_in(
    owner, first, second, version, for_new_ones
):
    page = upload(owner, second, gear(version))
    confirm(owner, page)
    assert versions(first, second, lancer("New")) == ["2", version, for_new_ones]
    assert f"replaces version 2 with {version}." in page.text
    assert versions(lancer("Theirs", owner="other"), new_campaign("mecha")) == ["", ""]


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        ("nowhere", ["2", "", "2"]),
        ("library", ["2", "", "3"]),
        ("missing", ["2", "3", "3"]),
        ("all", ["3"] * 3),
    ],
)
def test_the_preview_names_the_campaigns_and_the_gm_chooses(owner, first, second, choice, expected):
    (third := lancer("Third")).packs.all().delete()
    page = upload(owner, first, gear("3"))
    confirm(owner, page, {"0:@share": choice})
    assert versions(second, third, lancer("New")) == expected
    assert "those that lack it: Third" in page.text
    assert "replacing other versions: Second, Third" in page.text


def test_an_archive_keeps_its_older_pack_to_itself(owner, first, second):
    imported(signed_in((old := lancer("Old", owner="other")).owner), old, gear("1"))
    copy = brought_in(owner, archive_of(old))
    assert versions(first, second, copy, lancer("New")) == ["2", "2", "1", "2"]


def test_an_archive_brings_a_new_gm_the_pack_that_was_in_use(owner, second):
    """Archives of the first release can hold two versions."""
    second.packs.create(key="/gear", name="Gear", version="3", format=1, data="{}")
    copy = brought_in(signed_in(User.objects.create(username="other")), archive_of(second))
    assert versions(copy, lancer("New", owner="other")) == ["3", "3"]


def test_packs_outlast_the_campaign_that_they_were_uploaded_in(owner, first, second):
    for step in ("discard_campaign", "destroy_campaign"):
        assert owner.post(reverse(step, args=[first.pk])).status_code == 302
        assert versions(second, lancer("New")) == ["2", "2"]


def test_removing_a_pack_changes_one_campaign_and_it_stays_removed(owner, first, second):
    owner.post(reverse("discard", args=[first.pk, "pack", first.packs.get().pk]))
    assert versions(first, second) == ["", "2"]
    imported(owner, second, gear("3"))
    assert versions(first) == [""]
    owner.post(library_page(owner, first))
    owner.post(library_page(owner, first), {"remove": ""})
    assert versions(first, second, lancer("New")) == ["3", "3", ""]


def test_a_replaced_version_comes_back_from_the_bin_and_can_be_used_everywhere(owner, first, second):
    old = first.packs.get()
    imported(owner, first, gear("3"), {"0:@share": "all"})
    owner.post(reverse("restore", args=[first.pk, "pack", old.pk]))
    assert versions(first, second) == ["2", "3"]
    owner.post(reverse("share_pack", args=[first.pk, old.pk]), {"all": ""})
    assert versions(first, second, lancer("New")) == ["2", "2", "2"]


def test_a_co_gm_changes_only_their_campaign_and_learns_of_no_other(owner, first, second):
    co_gm = holding(first.seats.create(name="Cy", role="gm"))
    page = upload(co_gm, first, gear("3"))
    confirm(co_gm, page, {"0:@share": "all", "may share": "all"})
    assert versions(first, second, lancer("New")) == ["3", "2", "2"]
    assert "Second" not in page.text + co_gm.get(reverse("imports", args=[first.pk])).text
    own = reverse("share_pack", args=[first.pk, first.packs.get(binned=None).pk])
    assert {co_gm.post(each).status_code for each in (own, library_page(owner, first))} == {404}


def test_a_demos_gm_with_no_account_has_the_demos_library(first):
    demo, other = (Campaign.objects.create(name=name, game="lancer", origin=name) for name in "ab")
    gm, other_gm = (holding(each.seats.create(name="GM", role="gm")) for each in (demo, other))
    imported(gm, demo, gear("2"), {"0:@share": "all"})
    assert versions(demo, other, first, Campaign.objects.create(game="lancer")) == ["2", "", "", "2"]
    other_gm.post(library_page(other_gm, other))
    assert versions(other) == ["2"]


def test_the_migration_leaves_each_campaign_the_content_that_it_saw(first, second):
    binned, theirs, mecha = lancer("Binned"), lancer("Theirs", owner="other"), new_campaign("mecha")
    binned.revise(None, binned=timezone.now())
    demo, solo = (Campaign.objects.create(game="lancer", origin=name) for name in ("demo", "solo"))
    half_imported = Campaign.objects.create(game="lancer", origin="arriving:1")
    for campaign, key, version, removed in (
        (first, "a", "a1", None),
        (first, "b", "b1", None),
        (second, "a", "a2", None),
        (second, "b", "b2", timezone.now()),
        (binned, "a", "a3", None),
        (binned, "c", "c1", None),
        (demo, "a", "a4", None),
        (half_imported, "a", "a5", None),
    ):
        campaign.packs.create(key=key, version=version, format=1, data=json.dumps(version), binned=removed)

    loader = MigrationExecutor(connection).loader
    (operation,) = loader.get_migration("imports", "0003_own_packs").operations
    operation.code(loader.project_state(("imports", "0002_library")).apps, connection.schema_editor())

    assert versions(first, second, binned, theirs, mecha) == ["a2 b1", "a2 b1", "a3 b1 c1", "", ""]
    assert versions(demo, solo, lancer("New")) == ["a4", "a4", "c1 a2 b1"]
    assert [(pack.version, pack.data) for pack in first.packs.exclude(binned=None)] == [("a1", '"a1"')]
