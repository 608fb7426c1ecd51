from contextlib import suppress
from datetime import timedelta
from itertools import product
from random import Random

import msgspec
import pytest
from django.test import Client
from django.utils import timezone
from PIL import Image, ImageChops, ImageOps

from combat.missions.events import PicturePath
from tests.support.campaigns import holding, new_campaign, signed_in
from tests.vtt.maps.files import claiming, encoded, is_near, opened
from vtt.maps import pictures
from vtt.maps.models import Picture
from vtt.maps.pictures import MAX_BYTES, BadPicture, prepare

RED = Image.new("RGB", (60, 40), (200, 40, 30))


@pytest.mark.parametrize(
    ("content", "colour"),
    [
        (encoded(RED), (200, 40, 30)),
        (encoded(RED.convert("RGBA")), (200, 40, 30)),
        (encoded(RED, exif=b"Exif\0\0nonsense"), (200, 40, 30)),
        (encoded(RED.quantize()), (200, 40, 30)),
        (encoded(RED, "JPEG", progressive=True), (200, 40, 30)),
        (encoded(RED.convert("CMYK"), "JPEG"), (200, 40, 30)),
        (encoded(RED, "MPO", save_all=True, append_images=[RED]), (200, 40, 30)),
        (encoded(RED, "WEBP", lossless=True), (200, 40, 30)),
        (encoded(RED, "WEBP", save_all=True, append_images=[RED.rotate(9)]), (200, 40, 30)),
        (encoded(Image.new("I;16", RED.size, 0x8000)), (128, 128, 128)),
        (encoded(Image.new("1", RED.size, 1)), (255, 255, 255)),
        (encoded(Image.new("LA", RED.size, (90, 255))), (90, 90, 90)),
    ],
    ids=lambda value: "" if isinstance(value, tuple) else f"{opened(value).format} {opened(value).mode}",
)
def test_a_picture_keeps_its_size_and_colour_however_it_was_saved(content, colour):
    prepared = prepare(content)
    assert (prepared.width, prepared.height, prepared.suffix) == (60, 40, "jpg")
    assert is_near(opened(prepared.content).getpixel((30, 20)), colour)


def test_a_see_through_token_stays_so_and_can_be_shrunk():
    prepared = prepare(encoded(Image.new("RGBA", (900, 600), (0, 0, 0, 0))), longest_side=300)
    assert (prepared.width, prepared.height, prepared.suffix) == (300, 200, "webp")
    assert opened(prepared.content).getpixel((5, 5))[3] == 0


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photograph_is_turned_upright_and_loses_all_but_its_pixels(orientation):
    exif, photograph = Image.Exif(), RED.copy()
    exif[0x0112], exif[0x013B] = orientation, "Private"
    photograph.paste((0, 0, 200), (0, 0, 20, 20))
    content = encoded(photograph, "JPEG", exif=exif, comment="Private") + b"<script>Private"
    prepared, upright = prepare(content), ImageOps.exif_transpose(opened(content))
    assert (prepared.width, prepared.height) == upright.size
    for corner in product((4, -4), repeat=2):
        assert is_near(opened(prepared.content).getpixel(corner), upright.getpixel(corner))
    assert b"Private" not in prepared.content + prepared.preview


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a PNG, JPEG or WebP"),
        (encoded(RED, "GIF"), "not a PNG, JPEG or WebP"),
        (encoded(Image.effect_noise((90, 90), 60))[:-900], "cut short"),
        (claiming(9200, 9000), "9,200 × 9,000 pixels"),
        (claiming(17_000, 10), "16,000 pixels on its longer side"),
        (claiming(60_000, 60_000), "more than 80 megapixels"),
    ],
    ids=range(7),
)
def test_what_is_no_picture_or_too_large_is_refused_with_the_cause(content, cause):
    with pytest.raises(BadPicture, match=cause):
        prepare(content)


@pytest.mark.parametrize(
    ("kind", "options", "longest_side", "cause"),
    [
        ("PNG", {}, 512, "to 32 megapixels"),
        ("JPEG", {"progressive": True}, 512, "to 16 megapixels, which is the limit for a progressive JPEG"),
        ("JPEG", {"progressive": True}, pictures.MAX_SIDE, "to 40 megapixels"),
    ],
)
def test_a_picture_that_would_take_too_much_memory_is_refused_from_its_header(
    kind, options, longest_side, cause
):
    content = claiming(8900, 8900)
    if kind == "JPEG":
        content = encoded(RED, kind, **options).replace(b"\x08\0\x28\0\x3c", b"\x08\x22\xc4\x22\xc4", 1)
    with pytest.raises(BadPicture, match=cause):
        prepare(content, longest_side=longest_side)


def test_a_large_photograph_makes_a_token_without_being_read_at_full_size(monkeypatch):
    monkeypatch.setattr(pictures, "MAX_PIXELS_TO_SHRINK", 100_000)
    assert prepare(encoded(Image.new("RGB", (1600, 400)), "JPEG"), longest_side=200).width == 200


@pytest.mark.parametrize(("mode", "longest_side"), [("RGBA", pictures.MAX_SIDE), ("RGBA", 512), ("LA", 512)])
def test_a_large_picture_is_never_copied_whole(monkeypatch, mode, longest_side):
    content, copied, convert = encoded(Image.new(mode, (2500, 2000), "grey")), [], Image.Image.convert

    def counted(image, *arguments):
        copied.append(image.width * image.height)
        return convert(image, *arguments)

    monkeypatch.setattr(Image.Image, "convert", counted)
    assert prepare(content, longest_side=longest_side).suffix == "jpg"
    assert 0 < max(copied) < 2_200_000


def test_shrinking_by_strips_leaves_no_seam(monkeypatch):
    content = encoded(Image.effect_noise((300, 211), 80))
    whole = opened(prepare(content, longest_side=130).content)
    monkeypatch.setattr(pictures, "_STRIP_PIXELS", 5000)
    by_strips = opened(prepare(content, longest_side=130).content)
    assert ImageChops.difference(whole, by_strips).convert("L").getextrema()[1] < 8


def test_too_many_bytes_are_refused():
    with pytest.raises(BadPicture, match="30 MB at most"):
        prepare(encoded() + bytes(MAX_BYTES))


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_damaged_file_is_read_or_refused(kind):
    exif = Image.Exif()
    exif[0x0112], exif[0x013B], exif[0x011A] = 6, "Someone", 72
    chance, whole = Random(kind), encoded(Image.linear_gradient("L").resize((24, 24)), kind, exif=exif)
    read = 0
    for _ in range(300):
        content = bytearray(whole[: chance.choice([len(whole), chance.randrange(20, len(whole))])])
        for _ in range(chance.randrange(3)):
            content[chance.randrange(min(160, len(content)))] = chance.randrange(256)
        with suppress(BadPicture):
            read += opened(prepare(bytes(content), longest_side=64).content).width > 0
    assert 0 < read < 300


@pytest.fixture
def picture(campaign):
    return Picture.objects.keep(campaign, prepare(encoded()))


def test_everyone_at_the_table_gets_a_picture(campaign, gm, picture):
    msgspec.convert(picture.url, PicturePath)
    player, spectator = holding(campaign.seats.create(name="Ada")), holding(campaign.spectator_links.create())
    for client in (gm, player, spectator):
        response = client.get(picture.url)
        assert (response["Content-Type"], opened(response.getvalue()).size) == ("image/jpeg", (120, 80))
        assert client.get(picture.preview_url)["Content-Type"] == "image/webp"
        assert client.get(picture.url, headers={"If-None-Match": response["ETag"]}).status_code == 304


def test_nobody_else_does_even_with_its_address(campaign, picture):
    other = new_campaign(owner="rival")
    seat, link = campaign.seats.create(name="Ada"), campaign.spectator_links.create()
    outsiders = [Client(), signed_in(other.owner), holding(other.seats.create(name="Bo"))]
    outsiders += [holding(seat), holding(link)]
    seat.delete()
    link.expires = timezone.now() - timedelta(seconds=1)
    link.save()
    by_their_own_door = picture.url.replace(f"/{campaign.pk}/", f"/{other.pk}/")
    for client in outsiders:
        for url in (picture.url, picture.preview_url, by_their_own_door):
            assert client.get(url).status_code == 404
    assert Picture.objects.at(campaign, picture.url) == picture
    assert Picture.objects.at(other, picture.url) is None


def test_its_files_go_with_the_campaign(campaign, picture, django_capture_on_commit_callbacks):
    assert picture.path.exists()
    with django_capture_on_commit_callbacks(execute=True):
        campaign.delete()
    assert not picture.path.exists()
    assert not picture.preview_path.exists()
