"""The GM's own picture under a map of 4 x 2 sectors."""

import html
import io
import re
import zipfile

import pytest
from openpyxl import load_workbook
from openpyxl.drawing.image import Image as SheetImage
from PIL import Image
from pypdf import PdfReader

from forms.design.workbook.map_picture import picture_warnings
from forms.sheets.sheet import Sheet
from tests.console import ATTACK, DEFEND
from tests.gm_console.test_simulate import OWN, finished
from tests.pictures import opened as image_of
from tests.pictures import picture
from tests.web import upload, words

WHITE, RED, GREEN, BLUE = (255, 255, 255), (255, 0, 0), (0, 255, 0), (0, 0, 255)
LINED_UP = ("--corner", "100,50", "--sector", "80x60", "--strength", 100)


def scan(scale=1):
    """A green margin around a red board, whose C2 is blue."""
    image = Image.new("RGB", (500 * scale, 250 * scale), GREEN)
    image.paste(RED, [scale * n for n in (100, 50, 420, 170)])
    image.paste(BLUE, [scale * n for n in (260, 110, 340, 170)])
    data = io.BytesIO()
    image.save(data, "PNG")
    return data.getvalue()


def colours(image, columns=4, rows=2):
    """Each sector's, which must be the same near both of its far corners."""

    def at(column, row):
        point = int(column * image.width / columns), int(row * image.height / rows)
        return tuple(255 * (part > 127) for part in image.convert("RGB").getpixel(point))

    near, far = (
        [[at(c + inset, r + inset) for c in range(columns)] for r in range(rows)]
        for inset in (0.06, 0.94)
    )
    assert near == far
    return near


EXPECTED = [[RED] * 4, [RED, RED, BLUE, RED]]


@pytest.fixture
def pictured(opened):
    opened("map", opened.file("scan.png", scan()), *LINED_UP)
    return opened


def shown(visitor, path=""):
    address = re.search('<image href="([^"]+)"', visitor.get(path).text)
    return address and visitor.client.get(html.unescape(address[1]))


def test_it_lies_under_everyones_pages_and_papers(site, pictured):
    for whose in ("gm", "axis", "Wiking", "Guards", "public"):
        visitor = site(whose)
        for page in ("", "days"):
            assert colours(image_of(shown(visitor, page).data)) == EXPECTED, (whose, page)
    pictured.orders(ATTACK + DEFEND)
    pictured("advance")
    pictured("reports", "-o", pictured.folder / "out")
    papers = [*pictured.folder.glob("out/*/*report.pdf"), *pictured.folder.glob("out/*/*tin.pdf")]
    assert len(papers) == 4
    for content in (*(p.read_bytes() for p in papers), site("Wiking").get("handover.pdf").data):
        images = [
            each.image for page in PdfReader(io.BytesIO(content)).pages for each in page.images
        ]
        assert colours(images[0]) == EXPECTED
    assert "history is whole" in pictured("verify")


def test_it_lies_under_a_simulation_of_this_campaign_alone(site, pictured):
    gm = site("gm")
    gm.do("simulation", design=OWN, runs=2)
    finished(gm)
    assert colours(image_of(shown(gm, "simulation").data)) == EXPECTED
    first = PdfReader(io.BytesIO(gm.get("simulation.pdf").data)).pages[0]
    assert colours(first.images[0].image) == EXPECTED
    gm.do("simulation", design="konrad-1945", runs=2)
    assert "18th Tank Corps" in finished(gm) and not shown(gm, "simulation")


def test_a_window_gets_its_own_part_and_only_the_gm_the_margin(site, pictured):
    public = site("public")
    part = public.get("map/picture.jpg?from=C1&to=D2")
    assert colours(image_of(part.data), 2) == [[RED, RED], [BLUE, RED]]
    assert (part.cache_control.no_store, shown(public).cache_control.immutable) == (True, True)
    for query in ("from=D2&to=A1", "from=A1&to=ZZ999", "from=A1"):
        assert public.get(f"map/picture.jpg?{query}").status_code == 404
    assert site("axis").get("map/whole-picture").status_code == 403
    assert image_of(site("gm").get("map/whole-picture").data).getpixel((5, 5)) == GREEN


def test_the_figures_are_pixels_of_the_file_as_it_was_sent(site, opened):
    large = opened.file("large.png", scan(9))
    opened("map", large, "--corner", "900,450", "--sector", "720x540", "--strength", 100)
    assert colours(image_of(shown(site("public")).data)) == EXPECTED


def test_a_change_shows_at_once_and_survives_a_backup(site, pictured):
    gm, public = site("gm"), site("public")
    shown(public)
    grid = {"left": "-80", "top": "0", "width": "80,0", "height": "20", "strength": 100}
    assert "is blank there" in gm.do("map/grid", grid)
    assert colours(image_of(shown(public).data)) == [[WHITE, GREEN, GREEN, GREEN]] * 2
    assert "at -80, 0" in gm.do("map/picture", file=upload("same size.png", scan()))
    pictured("backup", backup := pictured.folder / "backup.zip")
    assert "at 0, 0" in gm.do("map/picture", file=upload("other.png", picture()))
    gm.do("map/remove")
    assert shown(public) is None
    other = type(pictured)(pictured.folder / "elsewhere")
    other("restore", backup)
    assert "same size.png" in other("map", "--strength", 50, "-o", other.folder / "map.png")
    assert image_of((other.folder / "map.png").read_bytes()).width == 1600


@pytest.mark.parametrize(
    "options, why",
    [
        (("--sector", "0"), "A sector cannot be 0 x 0"),
        (("--sector", "999999"), "no larger than the picture"),
        (("--corner", "500,0"), "wholly outside"),
        (("--strength", "101"), "from 10 to 100"),
    ],
)
def test_figures_that_cannot_be_change_nothing(pictured, options, why):
    before = pictured("map")
    assert why in pictured.refused("map", *options)
    assert pictured("map") == before


def test_what_is_no_picture_is_refused(site):
    gm = site("gm")
    assert "no picture" in words(gm.post("map/picture", file=upload("map.svg", "<svg/>")))
    assert "Send one first" in site.console.refused("map", "--sector", 50)


@pytest.mark.parametrize("sheet, is_told", [("Map", True), ("Units", False)])
def test_a_picture_on_the_map_sheet_is_told_of(mustered, sheet, is_told):
    mustered("export", "-o", path := mustered.folder / "design.xlsx")
    book = load_workbook(path)
    book[sheet].add_image(SheetImage(io.BytesIO(picture())), "B4")
    book.save(path)
    assert ("sheet Map: The picture on this sheet" in mustered.run("check", path).output) == is_told
    book["Map"].delete_rows(1, 99)
    book[sheet]._images = [SheetImage(io.BytesIO(picture()))]
    book.save(path)
    assert ("konrad map" in mustered.refused("check", path)) == is_told


def test_a_picture_is_found_in_an_opendocument_sheet():
    tables = '<t:table t:name="Map"><d:image/></t:table><t:table t:name="Units"/>'
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("content.xml", f'<all xmlns:t="t" xmlns:d="d">{tables}</all>')
    found = (
        picture_warnings(data.getvalue(), Sheet("a.ods", name, [])) for name in ("Map", "Units")
    )
    assert list(map(len, found)) == [1, 0]
