"""A picture that someone has sent, made safe to show: its pixels alone are kept, in a new file."""

from contextlib import suppress
from io import BytesIO
from typing import TYPE_CHECKING, NamedTuple

from campaign.kernel.refusal import refuse
from forms.limits import MEGABYTE

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_PICTURE_BYTES = 20 * MEGABYTE
MOST_PIXELS = 50_000_000
LONGEST_SIDE = 2000
_THUMBNAIL = 480
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
# Maps and screens stay sharp as PNG. Past this many bytes for each pixel, it is a photograph.
_PNG_BYTES_A_PIXEL, _SMALL_PNG = 0.6, 50_000


class Picture(NamedTuple):
    content: bytes
    media_type: str
    width: int
    height: int


def read_picture(name: str, content: bytes, longest_side: int = LONGEST_SIDE) -> Picture:
    """As a PNG or a JPEG: upright, on white, shrunk to fit, and without its camera's notes."""
    from PIL import Image, ImageOps

    if len(content) > MOST_PICTURE_BYTES:
        text = f"The picture is larger than the limit of {MOST_PICTURE_BYTES // MEGABYTE} MB"
        raise refuse(text, place=name, fix="Save it as a JPEG, or make it smaller")
    too_many = f"The picture has more than the limit of {MOST_PIXELS // 10**6} million pixels"
    try:
        with Image.open(BytesIO(content), formats=_FORMATS) as opened:
            if opened.width * opened.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            is_photograph = opened.format in ("JPEG", "MPO")
            opened.draft(None, (longest_side, longest_side))
            opened.load()
            # Pillow raises errors of any kind over a camera's faulty notes, which go anyway.
            with suppress(Exception):
                ImageOps.exif_transpose(opened, in_place=True)
            image = _on_white(opened, longest_side)
    except Image.DecompressionBombError:
        raise refuse(too_many, place=name, fix="Make it smaller, and send it again") from None
    except (OSError, SyntaxError, ValueError):
        fix = "Send a PNG, JPEG, GIF, WebP or BMP file"
        raise refuse("This is no picture, or a damaged one", place=name, fix=fix) from None
    if not is_photograph:
        png = _saved(image, "PNG")
        if len(png) <= max(_SMALL_PNG, _PNG_BYTES_A_PIXEL * image.width * image.height):
            return Picture(png, "image/png", *image.size)
    return Picture(_saved(image, "JPEG", quality=88), "image/jpeg", *image.size)


def media_type(content: bytes) -> str:
    """Empty for what is no picture. Its pixels are not read."""
    from PIL import Image

    try:
        with Image.open(BytesIO(content), formats=_FORMATS) as image:
            return image.get_format_mimetype() or ""
    except (OSError, ValueError, Image.DecompressionBombError):
        return ""


def thumbnail(picture: Picture) -> bytes:
    """A small JPEG, for a page that lists many."""
    from PIL import Image

    return _saved(_on_white(Image.open(BytesIO(picture.content)), _THUMBNAIL), "JPEG", quality=80)


def _on_white(image: "Image", longest_side: int) -> "Image":
    """A new image, which has none of the old one's metadata."""
    from PIL import Image

    if image.mode.startswith("I"):
        # Converting 16-bit grey would clip it to white.
        image = image.point(lambda value: value / 256)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS)
    sheet = Image.new("RGB", image.size, "white")
    sheet.paste(image, mask=image if image.mode == "RGBA" else None)
    return sheet


def _saved(image: "Image", kind: str, **options: int) -> bytes:
    data = BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()
