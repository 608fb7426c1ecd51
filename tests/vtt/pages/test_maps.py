import msgspec
import pytest
from django.urls import reverse
from msgspec.structs import replace
from PIL import Image

from combat.battlefields import blank, generate
from combat.hexes.board import Board, Cell
from combat.hexes.board import Picture as LaidPicture
from tests.support.campaigns import holding, new_campaign, signed_in
from tests.vtt.maps.files import claiming, encoded, is_near, opened, upload
from vtt.maps.models import Map, Picture
from vtt.maps.pictures import prepare
from vtt.maps.thumbnails import thumbnail

FORM = {"kind": "blank", "columns": 9, "rows": 7, "orientation": "flat", "metres_per_hex": "12.5"}


@pytest.fixture
def kept(campaign):
    return Map.objects.add(campaign, "Yard", blank(6, 4))


def save(client, kept, revision=0, name="Yard", starts=((), ()), **changes):
    board = msgspec.to_builtins(blank(6, 4)) | changes
    version = {"revision": revision, "draft": {"name": name, "board": board, "starts": starts}}
    return client.put(reverse("map_draft", args=[kept.campaign_id, kept.pk]), msgspec.json.encode(version))


def create(gm, campaign, **changes):
    return gm.post(reverse("new_map", args=[campaign.pk]), FORM | changes)


def test_a_new_map_has_the_size_orientation_and_scale_asked_for(gm, campaign):
    response = create(gm, campaign, name="<b>Dock</b>")
    made = campaign.maps.get()
    assert response.url == made.get_absolute_url()
    assert made.board == replace(blank(9, 7, "flat"), metres_per_hex=12.5)
    for url in (response.url, reverse("maps", args=[campaign.pk])):
        page = gm.get(url).text
        assert "&lt;b&gt;Dock" in page
        assert "<b>Dock" not in page


def test_a_generated_map_is_the_one_of_its_seed(gm, campaign):
    create(gm, campaign, kind="town", seed="41", columns=20, rows=16, metres_per_hex=2)
    made, field = campaign.maps.get(), generate("town", 41, 20, 16, "flat")
    assert (made.name, made.board, made.starts) == (field.name, field.board, field.starts)


def test_a_map_from_a_picture_opens_on_lining_it_up(gm, campaign):
    assert create(gm, campaign, kind="picture", picture=upload()).url.endswith("#align")
    assert campaign.maps.get().board.picture.url == campaign.pictures.get().url


@pytest.mark.parametrize(
    ("changes", "field", "message"),
    [
        ({"columns": 201}, "columns", "from 1 to 200"),
        ({"rows": "many"}, "rows", "from 1 to 200"),
        ({"kind": "ship", "columns": 30}, "rows", "at least 12"),
        ({"metres_per_hex": "0"}, "metres_per_hex", "0.01"),
        ({"metres_per_hex": "nan"}, "metres_per_hex", "a number"),
        ({"kind": "picture"}, "picture", "Choose the picture"),
        ({"kind": "picture", "picture": upload(b"notes")}, "picture", "not a PNG"),
        ({"kind": "picture", "picture": upload(claiming(9_200, 9_000))}, "picture", "80 megapixels"),
    ],
)
def test_a_wrong_value_is_explained_beside_its_field_and_the_rest_is_kept(
    gm, campaign, changes, field, message
):
    page = create(gm, campaign, name="Dock Nine", **changes).text
    assert message in page.partition(f'id="id_{field}_error"')[2].partition("</p>")[0]
    assert 'value="Dock Nine"' in page
    assert not campaign.maps.exists()
    assert not campaign.pictures.exists()


def test_a_save_on_an_old_revision_stores_nothing_and_gets_the_newest(gm, kept):
    assert save(gm, kept, theme="snow").json() == {"revision": 1}
    late = save(gm, kept, name="Late", theme="deck")
    assert (late.status_code, late.json()["revision"], late.json()["draft"]["board"]["theme"]) == (
        409,
        1,
        "snow",
    )
    kept.refresh_from_db()
    assert (kept.name, kept.board.theme) == ("Yard", "snow")
    url = reverse("map_draft", args=[kept.campaign_id, kept.pk])
    assert gm.get(url, {"since": 1}).status_code == 204
    assert gm.get(url, {"since": 0}).json() == late.json()


def test_the_largest_map_saves_with_no_two_neighbours_alike(gm, kept):
    cells = {at: Cell("barricade", at.q % 7, material="concrete") for at in blank(200, 200).cells}
    board = Board().with_cells(cells)
    assert save(gm, kept, **msgspec.to_builtins(board)).status_code == 200
    assert Map.objects.get().board == board


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"name": " "}, "needs a name"),
        ({"rows": {}}, "from 1 to 62,500 hexes"),
        ({"rows": {str(r): [[0, 8000, {}]] for r in range(9)}}, "from 1 to 62,500 hexes"),
        ({"rows": {"0": [[0, 10**12, {}]]}}, "too far out"),
        ({"rows": {"0": [[0, 3, {}], [2, 1, {}]]}}, "overlap"),
        ({"rows": {"top": [[0, 1, {}]]}}, "whole number"),
        ({"rows": {"0": [[0, 1, {"terrain": "unexplored"}]]}}, "not a terrain"),
        ({"rows": {"0": [[0, 1, {"terrain": "lava"}]]}}, "lava"),
        ({"metres_per_hex": 0}, "metres_per_hex"),
        ({"labels": [{"at": [0, 0], "text": "x"}] * 2001}, "2,000 labels"),
        ({"picture": LaidPicture("//elsewhere.example/a.png", (0, 0), (9, 0), (0, 9))}, "this campaign's"),
    ],
)
def test_what_is_not_a_map_is_refused_with_the_cause(gm, kept, changes, cause):
    response = save(gm, kept, **changes)
    assert response.status_code == 400
    assert cause in response.json()["error"]
    assert Map.objects.get().layout == kept.layout


def test_a_map_may_show_its_own_campaigns_pictures_alone(gm, campaign, kept):
    ours = gm.post(reverse("map_picture", args=[campaign.pk]), {"picture": upload()}).json()["url"]
    theirs = Picture.objects.keep(new_campaign(owner="rival"), prepare(encoded())).url
    assert save(gm, kept, picture=LaidPicture(theirs, (0, 0), (9, 0), (4, 8))).status_code == 400
    assert save(gm, kept, picture=LaidPicture(ours, (0, 0), (9, 0), (9, 0))).status_code == 400
    assert save(gm, kept, picture=LaidPicture(ours, (0, 0), (9, 0), (4, 8))).status_code == 200


def test_a_map_can_be_copied_binned_and_restored(gm, campaign, kept):
    gm.post(reverse("map_duplicate", args=[campaign.pk, kept.pk]))
    assert campaign.maps.get(name="Yard (copy)").board == kept.board
    gm.post(reverse("discard", args=[campaign.pk, "map", kept.pk]))
    assert kept.get_absolute_url() not in gm.get(reverse("maps", args=[campaign.pk])).text
    assert "in the bin" in save(gm, kept, revision=1).json()["error"]
    gm.post(reverse("restore", args=[campaign.pk, "map", kept.pk]))
    assert save(gm, kept, revision=2).status_code == 200


def test_only_the_campaigns_gms_reach_a_map(campaign, kept):
    other = new_campaign(owner="rival")
    clients = [signed_in(other.owner), holding(campaign.seats.create(name="Ada"))]
    for client in clients:
        for door in (campaign.pk, other.pk):
            for route in ("map", "map_draft", "map_thumbnail"):
                assert client.get(reverse(route, args=[door, kept.pk])).status_code in (302, 404)
            assert client.put(reverse("map_draft", args=[door, kept.pk]), "{}").status_code == 404
            assert client.post(reverse("map_duplicate", args=[door, kept.pk])).status_code == 404


def test_a_thumbnail_follows_its_map(gm, kept):
    before = gm.get(kept.thumbnail_url)
    unchanged = {"If-None-Match": before["ETag"]}
    assert gm.get(kept.thumbnail_url, headers=unchanged).status_code == 304
    save(gm, kept, rows={"0": [[0, 1, {"terrain": "water"}]]})
    after = opened(gm.get(kept.thumbnail_url, headers=unchanged).content)
    assert is_near(opened(before.content).getpixel((240, 120)), (0x5F, 0x7D, 0x4B))
    assert is_near(after.getpixel((256, 144)), (0x37, 0x70, 0x8C))
    assert after.getpixel((2, 2))[3] == 0


def test_a_thumbnail_shows_the_picture_where_the_grid_lies_on_it(campaign):
    image = Image.new("RGB", (2000, 1000), (200, 0, 0))
    image.paste((0, 0, 200), (1200, 0, 2000, 1000))
    picture = Picture.objects.keep(campaign, prepare(encoded(image)))
    board = replace(blank(2, 1), picture=LaidPicture(picture.url, (1100, 500), (200, 0), (100, 173)))
    drawn = opened(thumbnail(board, picture=picture))
    assert is_near(drawn.getpixel((240, 144)), (200, 0, 0))
    assert is_near(drawn.getpixel((272, 144)), (0, 0, 200))
