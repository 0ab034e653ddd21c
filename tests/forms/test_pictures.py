import io
from random import Random

import pytest
from PIL import Image

from campaign import Refusal
from forms.pictures import MOST_PICTURE_BYTES, read_picture
from tests.pictures import opened, picture


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "WEBP", "BMP"])
def test_only_the_pixels_are_kept(kind):
    read = read_picture("a", picture(kind=kind, comment=b"<script>") + b"<script>")
    assert (read.width, read.height) == opened(read.content).size == (60, 40)
    assert read.media_type == opened(read.content).get_format_mimetype()
    assert opened(read.content).getpixel((5, 5))[0] > 250
    assert b"<script>" not in read.content


def test_a_phones_picture_is_turned_upright_and_forgets_where_it_was_taken():
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "At home"
    read = read_picture("a.jpg", picture(size=(400, 200), kind="JPEG", exif=exif), 100)
    assert (read.width, read.height) == (50, 100)
    assert b"At home" not in read.content


@pytest.mark.parametrize(
    ("mode", "colour", "shown"),
    [("RGBA", (0, 0, 0, 0), 255), ("I;16", 0x8000, 128), ("1", 0, 0), ("LA", (9, 255), 9)],
)
def test_every_kind_of_pixel_keeps_its_look(mode, colour, shown):
    read = read_picture("a.png", picture(colour, mode=mode))
    assert opened(read.content).getpixel((0, 0)) == (shown,) * 3


def test_a_png_that_is_really_a_photograph_becomes_a_jpeg():
    data = io.BytesIO()
    Image.frombytes("RGB", (300, 300), Random(1).randbytes(270_000)).save(data, "PNG")
    assert read_picture("a.png", data.getvalue()).media_type == "image/jpeg"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"<svg onload='x'/>", "no picture"),
        (b"", "no picture"),
        (picture(size=(900, 900))[:200], "damaged"),
        (picture(0, (8000, 7000), mode="1"), "50 million pixels"),
        (bytes(MOST_PICTURE_BYTES + 1), "20 MB"),
    ],
    ids=range(5),
)
def test_what_is_no_picture_or_too_large_is_refused_by_name(content, words):
    with pytest.raises(Refusal, match=f"shot.png: .*{words}"):
        read_picture("shot.png", content)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "WEBP"])
def test_damage_is_never_a_crash(kind):
    chance, refused = Random(kind), 0
    for _ in range(100):
        content = bytearray(picture(kind=kind))
        content[chance.randrange(len(content))] = chance.randrange(256)
        try:
            read_picture("a", bytes(content))
        except Refusal:
            refused += 1
    assert refused


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_cameras_faulty_notes_do_not_cost_the_picture(kind):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F], exif[0x011A] = 6, "A phone", 72.0
    sizes = set()
    for at in range(6, len(notes := exif.tobytes())):
        for value in (2, 5, 255):
            faulty = notes[:at] + bytes([value]) + notes[at + 1 :]
            sizes.add(read_picture("a", picture(kind=kind, exif=faulty))[2:])
    assert sizes == {(40, 60), (60, 40)}
