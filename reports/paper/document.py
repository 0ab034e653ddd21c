"""A document that is written from top to bottom, and turns its own pages."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from reports.drawing.fonts import width_of, wrapped
from reports.drawing.palette import HAIRLINE, INK, MUTED, PAPER, WHITE
from reports.drawing.shapes import Box, Group, Label, Pen, Picture, Shape, Type, centred, line
from reports.paper.pdf import PAGE_HEIGHT, PAGE_WIDTH, to_pdf

MARGIN = 40
WIDTH = PAGE_WIDTH - 2 * MARGIN
_TOP, _BOTTOM = 50, PAGE_HEIGHT - 48
LEADING = 1.36

BODY = Type(9)
SMALL = Type(7.6, MUTED)
CAPTION = Type(6.6, MUTED, "bold")
RULED = Pen(stroke=HAIRLINE, width=0.5)


class Document:
    """`eyes` says on every page whom a secret paper is for. `colour` is that of its headings."""

    def __init__(
        self, series: str, title: str, subtitle: str, *, eyes: str = "", colour: str = INK
    ) -> None:
        self.colour = colour
        self._name = f"{series}: {title}"
        self._subtitle, self._eyes = subtitle, eyes
        self._pages: list[list[Shape]] = [self._masthead(series, title, subtitle)]
        self._y = 112.0

    @property
    def room(self) -> float:
        """The height left on this page."""
        return _BOTTOM - self._y

    def new_page(self) -> None:
        self._pages.append([])
        self._y = _TOP

    def keep(self, height: float) -> None:
        """Turns the page unless this much is left on it."""
        if height > self.room and self._y > _TOP:
            self.new_page()

    def skip(self, height: float) -> None:
        if self._y > _TOP:
            self._y += height

    def place(self, height: float, shapes: Sequence[Shape]) -> None:
        """Adds a strip across the page. Its shapes count from its own top left corner."""
        self.keep(height)
        self._pages[-1].append(Group(MARGIN, self._y, shapes))
        self._y += height

    def heading(self, text: str, keep: float = 50) -> None:
        """`keep` is how much of what follows must share its page."""
        self.skip(12)
        self.keep(24 + keep)
        label = Label(0, 13, text, Type(13, self.colour, "title"), room=WIDTH)
        self.place(24, [label, line(Pen(stroke=self.colour, width=0.8), (0, 18), (WIDTH, 18))])

    def subheading(self, text: str) -> None:
        self.skip(5)
        self.keep(44)
        self.place(15, [Label(0, 10, text, Type(9.6, self.colour, "bold"), room=WIDTH)])

    def paragraph(self, text: str, type: Type = BODY, most_lines: int | None = None) -> None:
        for words in wrapped(text, type, WIDTH, most_lines):
            self.place(type.size * LEADING, [Label(0, type.size, words, type)])
        self.skip(3)

    def item(
        self,
        text: str,
        aside: str = "",
        type: Type = BODY,
        bullet: str = MUTED,
        most_lines: int | None = None,
    ) -> None:
        """One point of a list, with `aside`, such as its rule, in the right margin."""
        first, *rest = wrapped(text, type, WIDTH - 62, most_lines)
        size, height = type.size, type.size * LEADING
        opening: list[Shape] = [Box(1, 0.65 * size - 1.5, 3, 3, Pen(bullet))] if bullet else []
        opening.append(Label(10, size, first, type))
        if aside:
            opening.append(Label(WIDTH, size, aside, Type(7, MUTED), "end", room=48))
        self.keep(height * min(3, 1 + len(rest)))
        self.place(height, opening)
        for words in rest:
            self.place(height, [Label(10, size, words, type)])
        self.skip(1.5)

    def tiles(self, facts: Sequence[tuple[str, str]]) -> None:
        """A row of headline facts, each under its caption."""
        gap, type = 5, Type(10, face="bold")
        width = (WIDTH + gap) / len(facts) - gap
        values = [wrapped(value, type, width - 14, most=3) for _, value in facts]
        height = 22 + 12.5 * max(map(len, values))
        shapes: list[Shape] = []
        for index, ((caption, _), lines) in enumerate(zip(facts, values, strict=True)):
            x = index * (width + gap)
            shapes.append(Box(x, 0, width, height, Pen(PAPER)))
            shapes.append(Label(x + 7, 12, caption.upper(), CAPTION, room=width - 14))
            shapes += [Label(x + 7, 26 + 12.5 * n, text, type) for n, text in enumerate(lines)]
        self.place(height + gap, shapes)

    def picture(self, picture: Picture, tallest: float = _BOTTOM - _TOP) -> None:
        """Centred, and as large as the page's width and `tallest` allow."""
        scale = min(WIDTH / picture.width, tallest / picture.height)
        left = (WIDTH - picture.width * scale) / 2
        self.place(min(picture.height * scale, tallest), [Group(left, 0, picture.shapes, scale)])
        self.skip(5)

    @contextmanager
    def this_page_only(self, apology: str) -> Iterator[None]:
        """Drops whatever would run on to another page, and says so at the foot of this one."""
        count = len(self._pages)
        yield
        if len(self._pages) > count:
            del self._pages[count:]
            self._pages[-1].append(Label(MARGIN, _BOTTOM + 9, apology, SMALL, room=WIDTH))
            self._y = _BOTTOM

    def pdf(self) -> bytes:
        pages = ([*page, *self._margins(number)] for number, page in enumerate(self._pages, 1))
        return to_pdf(pages, f"{self._name}. {self._subtitle}")

    def _masthead(self, series: str, title: str, subtitle: str) -> list[Shape]:
        room = WIDTH - 170 if self._eyes else WIDTH
        return [
            Box(0, 0, PAGE_WIDTH, 100, Pen(PAPER)),
            Box(0, 100, PAGE_WIDTH, 2.5, Pen(self.colour)),
            Label(MARGIN, 39, series.upper(), Type(9, self.colour, "bold"), room=room),
            Label(MARGIN, 68, title, Type(24, face="title"), room=WIDTH),
            Label(MARGIN, 88, subtitle, Type(10.5, MUTED), room=WIDTH),
        ]

    def _margins(self, number: int) -> list[Shape]:
        foot, right = PAGE_HEIGHT - 24, MARGIN + WIDTH
        shapes: list[Shape] = [
            line(RULED, (MARGIN, foot - 10), (right, foot - 10)),
            Label(MARGIN, foot, f"{self._name} · {self._subtitle}", SMALL, room=WIDTH - 70),
            Label(right, foot, f"Page {number} of {len(self._pages)}", SMALL, "end"),
        ]
        if self._eyes:
            words, type = self._eyes.upper(), Type(7.4, WHITE, "bold")
            width = min(160, width_of(words, type) + 16)
            shapes.append(Box(right - width, 28, width, 15, Pen(self.colour)))
            shapes.append(centred(right - width / 2, 35.5, words, type, width - 10))
        return shapes
