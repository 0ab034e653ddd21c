import io

from PIL import Image


def picture(colour="red", size=(60, 40), kind="PNG", mode="RGB", **options):
    data = io.BytesIO()
    Image.new(mode, size, colour).save(data, kind, **options)
    return data.getvalue()


def opened(content):
    return Image.open(io.BytesIO(content))
