"""A day's paper or an after-action report as text for a forum, with its pictures."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from campaign.kernel.words import counted, listing
from campaign.view import ROUTINE, View
from reports.daily import paper_title
from reports.maps.layout import map_picture
from reports.maps.viewport import page_window
from reports.markdown.parser import escaped
from reports.markdown.writers import PlainWriter
from reports.sections.forces import named, total
from reports.sections.opening import dateline, verdict
from reports.sections.situation import result_in_words
from reports.sections.story import passages

_MAP_PIXELS = 1000


class CopiedPicture(NamedTuple):
    """`path` is its place under any reader's pages."""

    name: str
    path: str
    draw: Callable[[], bytes]


class ForumCopy(NamedTuple):
    """`text` is Markdown, and the first picture is the map. A secret copy has the name of those
    whose `eyes` it is for. Any other may fetch its pictures from the `public_pages`."""

    name: str
    title: str
    text: str
    pictures: Sequence[CopiedPicture]
    eyes: str
    public_pages: str

    @property
    def fetches_pictures(self) -> bool:
        return bool(self.public_pages and not self.eyes)

    def written_by(self, writer: PlainWriter) -> str:
        the_map, *others = (
            writer.picture(each.name, self.fetches_pictures * f"{self.public_pages}{each.path}")
            for each in self.pictures
        )
        head = f"# {escaped(self.title)}"
        head += f"\n\n*For {escaped(self.eyes)} eyes only*" if self.eyes else ""
        return "\n\n".join([writer.write(head), the_map, writer.write(self.text), *others]) + "\n"


def map_png(view: View, at: str = "") -> bytes:
    """Of a large map, the part around `at`."""
    from reports.drawing.png import to_png

    return to_png(map_picture(view, page_window(view, at)), _MAP_PIXELS)


def day_title(view: View) -> str:
    return f"{view.setting.name}: {paper_title(view)}, day {view.day}"


def day_text(view: View) -> str:
    """Markdown. The routine and the regiments' tables are left to the PDF."""
    sides, label = view.setting.sides, view.setting.board.label
    points = ", ".join(f"{sides[side].name} {held}" for side, held in view.points.items())
    facts = [dateline(view), verdict(view), view.forecast and f"Forecast: {view.forecast}"]
    facts += (f"{sides[side].name} air: {counted(n, 'strike')}" for side, n in view.air.items())
    sections: dict[str, Iterable[str]] = {
        "": [*filter(None, facts), f"Objective points: {points}", *view.deadlines()],
        "Battles": (
            f"{label[b.sector]}, {sides[b.attacker].name} attack by {b.time}: "
            f"{result_in_words(view, b)}"
            for b in view.battles.values()
        ),
        "Enemy contacts": (
            f"{label[sector]}: {counted(seen.count, 'DSU')}"
            + (f", among them {listing(seen.names)}" if seen.names else "")
            for sector, seen in view.contacts.items()
        ),
    }
    news = [event for event in view.events if event.kind not in ROUTINE]
    sections |= {title: map(str, events) for title, events in passages(view, news).items()}
    sections |= {f"{side.name} divisions": _divisions(view, side.id) for side in sides.values()}
    parts = []
    for title, lines in sections.items():
        if items := "\n".join(f"- {escaped(line)}" for line in lines):
            parts.append(f"## {escaped(title)}\n\n{items}" if title else items)
    return "\n\n".join(parts)


def _divisions(view: View, side: str) -> Iterator[str]:
    for dsu in view.dsus_of(side):
        if dsu.on_map:
            where, supply = view.setting.board.label[dsu.sector], ", out of supply"
            yield f"{named(dsu)} at {where}: {total(dsu).combat} SPs{supply * (not dsu.supplied)}"
