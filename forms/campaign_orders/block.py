"""One DSU's part of a form, as it is gathered, and the draft that it becomes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from campaign.kernel.refusal import Fault
from campaign.kernel.words import shortened
from campaign.order_kinds import ANY_CHOICE, ANY_KIND, KINDS
from campaign.orders import Draft, Line, reserves_needed
from campaign.units import MOB, RES, Orders
from campaign.view import View
from forms.campaign_orders.grammar import Grammar
from forms.campaign_orders.notes import Wish, settle
from forms.campaign_orders.outcomes import Outcome, Source
from forms.campaign_orders.slots import COMPASS, Order, Step
from forms.campaign_orders.unread import NIGHT, RETREAT, SMO, Unread, Words, question_about, unclear


class Given(NamedTuple):
    """A regiment's order, or None for one whose fault is told elsewhere.

    A `guess` is the start of words that are asked about. It counts only if nothing else does.
    """

    rsu: str
    order: Order | None
    words: Words
    guess: bool = False


class Default(NamedTuple):
    """An order for all who have none of their own, or with no `order`, their earlier ones.

    `only` narrows it to some regiments. One that names nobody, not even "all", is not `sure`.
    """

    words: Words
    order: Order | None
    sure: bool = True
    only: tuple[str, ...] = ()
    excepted: tuple[str, ...] = ()
    since_today: bool = False


@dataclass(eq=False)
class Block:
    """`dsu` is empty if none is known. A block that is not `headed` was inferred."""

    dsu: str
    place: str
    headed: bool = True
    doubtful: bool = False
    given: list[Given] = field(default_factory=list)
    defaults: list[Default] = field(default_factory=list)
    plots: list[tuple[tuple[Step, ...], Words]] = field(default_factory=list)
    wishes: list[Wish] = field(default_factory=list)
    notes: list[tuple[str, Source]] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    unfilled: dict[str, str] = field(default_factory=dict)
    days: set[int] = field(default_factory=set)

    @property
    def has_orders(self) -> bool:
        sure = any(default.sure for default in self.defaults)
        return bool(self.given or self.faults or sure)

    @property
    def unassigned(self) -> list[Words]:
        """The words of the orders and wishes that name no regiment of their own."""
        return [each.words for each in self.defaults] + [each.words for each in self.wishes]

    def add(self, other: "Block") -> None:
        for gathered in ("given", "defaults", "plots", "wishes", "notes", "unread", "faults"):
            getattr(self, gathered).extend(getattr(other, gathered))
        self.unfilled |= other.unfilled
        self.days |= other.days


def draft_of(block: Block, grammar: Grammar, yesterday: Callable[[str], Orders | None]) -> Draft:
    return _Drafting(block, grammar, yesterday).draft()


class _Drafting:
    def __init__(
        self, block: Block, grammar: Grammar, yesterday: Callable[[str], Orders | None]
    ) -> None:
        self._block, self._grammar, self._yesterday = block, grammar, yesterday
        self._view = grammar.names.view
        self._dsu = self._view.dsus[block.dsu]
        self._live = [rsu.id for rsu in self._dsu.live]
        self._lines: dict[str, Line] = {}
        self._second_lines: dict[tuple[str, str, tuple[str, ...]], Line] = {}
        self._unread, self._faults = list(block.unread), list(block.faults)
        self._wishes = list(block.wishes)

    def draft(self) -> Draft:
        block = self._block
        self._give_orders()
        self._check_speakers()
        plot = next((line.plot for line in self._lines.values() if line.plot), ())
        placed = [wish for each in self._wishes if (wish := self._placed(each, plot))]
        questions = self._questions(self._unread, plot)
        wishes, unsettled = settle(placed, plot)
        questions += self._questions(unsettled, plot)
        if block.has_orders:
            for rsu, place in block.unfilled.items():
                if rsu in self._live and rsu not in self._lines:
                    self._faults.append(
                        Fault(f"{rsu} has no order", "K3.1", place, f"Give it {ANY_KIND}")
                    )
                    self._lines[rsu] = Line(rsu, "", (), place)
        # Notes that are asked about are kept among the unread words, so that they ask only once.
        asked = [text for text, source in block.notes if source.outcome is Outcome.ASKED]
        notes = [text for text, source in block.notes if source.outcome is not Outcome.ASKED]
        noted = {source for _, source in block.notes if source.outcome is Outcome.ASKED}
        unread = [
            u.words.text for u in self._unread + unsettled if u.kept and u.words.source not in noted
        ]
        return Draft(
            block.dsu,
            (*self._lines.values(), *self._second_lines.values()),
            *wishes,
            notes="\n".join(dict.fromkeys(notes)),
            # Of two days, the wrong one is passed on, so that the form is refused.
            day=min(block.days, key=lambda day: day == self._view.day, default=None),
            place=block.place,
            faults=tuple(dict.fromkeys(self._faults)),
            unread=tuple(dict.fromkeys(unread + asked)),
            questions=tuple(dict.fromkeys(questions)),
        )

    def _placed(self, wish: Wish, plot: tuple[str, ...]) -> Wish | None:
        """A point of the compass names a sector only for a DSU that stays where it is."""
        if wish.value not in COMPASS:
            return wish
        way = Order(MOB, steps=(Step(wish.value),))
        if plot or not (there := plot_of(way, self._dsu.sector, self._view)):
            self._unread.append(Unread(wish.words, unclear(RETREAT, wish.words, "names no sector")))
            return None
        return wish._replace(value=there[0])

    def _check_speakers(self) -> None:
        """In a pasted chat, what one person adds to another's orders may be only advice."""
        every = [given.words for given in self._block.given] + self._block.unassigned
        said = [words for words in every if words.source.speaker]
        if other := next((w for w in said if w.source.speaker != said[0].source.speaker), None):
            self._ask(other, "is from another person than the other orders")

    def _give_orders(self) -> None:
        block = self._block
        for given in block.given:
            if not given.guess:
                self._give(given.rsu, given.order, given.words)
        for given in block.given:
            if given.guess and given.rsu not in self._lines:
                unplotted = given.order and given.order.kind == MOB and not given.order.steps
                self._give(given.rsu, None if unplotted else given.order, given.words)
        for default in sorted(block.defaults, key=lambda each: (not each.only, not each.sure)):
            if default.order is None:
                self._repeat(default)
            else:
                self._fill(default, default.order)
        for steps, words in block.plots:
            plot = plot_of(Order(MOB, steps=steps), self._dsu.sector, self._view)
            movers = [line for line in self._lines.values() if line.order == MOB]
            if not (plot and movers) or any(line.plot not in ((), plot) for line in movers):
                self._ask(words, "is not the plot of the regiments on MOB")
            for line in movers:
                self._lines[line.rsu] = Line(line.rsu, MOB, line.plot or plot or (), line.place)

    def _give(self, rsu: str, order: Order | None, words: Words) -> None:
        plot = plot_of(order, self._dsu.sector, self._view) if order else ()
        if plot is None:
            self._ask(words, f"is no way for {rsu} to go from {self._dsu.sector}")
        text = _text(order) if order and plot is not None else ""
        line = Line(rsu, text, plot or (), words.source.place)
        first = self._lines.setdefault(rsu, line)
        if first.order == text == MOB and not first.plot:
            self._lines[rsu] = line
        elif first is not line and not (order and self._agrees(order, first)):
            self._second_lines.setdefault((rsu, text, line.plot), line)

    def _agrees(self, order: Order, line: Line) -> bool:
        """Whether an order only says again, perhaps less fully, what a line says."""
        same = line.order == _text(order) or (
            not order.posture and line.order.startswith(order.kind)
        )
        return same and plot_of(order, self._dsu.sector, self._view) in ((), line.plot)

    def _fill(self, default: Default, order: Order) -> None:
        waiting = [rsu for rsu in self._live if rsu not in self._lines]
        if not (others := [rsu for rsu in waiting if rsu not in default.excepted]):
            agreeing = any(self._agrees(order, line) for line in self._lines.values())
            phrase, span, _, beside = default.words
            movers = [rsu for rsu, line in self._lines.items() if line.order == MOB]
            if order.kind == MOB and movers and not any(self._lines[rsu].plot for rsu in movers):
                for rsu in movers:  # "The division moves to C2" is their plot.
                    self._give(rsu, order, default.words)
            elif agreeing and (not (beside and span.start) or ":" in phrase.gaps[span.stop]):
                self._unread.append(Unread(default.words, harmless=True))
            else:
                self._ask(default.words, "may change an order")
        elif not default.sure:
            self._ask(default.words, "names no regiment")
        for rsu in others:
            self._give(rsu, order, default.words)
        # K3.2 leaves one meaning for "everyone defends except 287": that 287 is the reserve.
        resting = sum(line.order == RES for line in self._lines.values())
        left = [rsu for rsu in waiting if rsu in default.excepted]
        if len(left) == reserves_needed(len(self._live), self._view.setting.rules) - resting:
            for rsu in left:
                self._give(rsu, Order(RES), default.words)

    def _repeat(self, default: Default) -> None:
        words, dsu = default.words, self._dsu
        today = dsu.orders if default.since_today else None
        waiting = [rsu for rsu in default.only or self._live if rsu not in self._lines]
        if not waiting:
            self._unread.append(Unread(words, harmless=not default.only))
        elif (earlier := today or self._yesterday(dsu.id)) is None:
            text = f"{dsu.id} has no orders from yesterday to repeat"
            self._faults.append(Fault(text, "K3.1", words.source.place, f"Write {ANY_CHOICE}"))
            self._lines |= {rsu: Line(rsu, "") for rsu in waiting}
        else:
            for rsu in filter(earlier.by_rsu.__contains__, waiting):
                order = earlier.by_rsu[rsu]
                self._lines[rsu] = Line(
                    rsu, order, earlier.plot * (order == MOB), words.source.place
                )
            said = {wish.topic for wish in self._wishes}
            carried = {NIGHT: earlier.night, SMO: earlier.smo, RETREAT: earlier.retreat}
            for topic, value in carried.items():
                if value and topic not in said and not default.only:
                    self._wishes.append(Wish(topic, value, words))
            if earlier.night and not today and NIGHT not in said:
                self._ask(words, "leaves it unclear whether to attack by night again")

    def _ask(self, words: Words, why: str) -> None:
        question = Fault(
            f"“{shortened(words.text)}” {why}", "K3.1", words.source.place, f"Write {ANY_CHOICE}"
        )
        self._unread.append(Unread(words, question=question))

    def _questions(self, unread: list[Unread], plot: tuple[str, ...]) -> list[Fault]:
        """Judges unread words. A regiment that they name, and that has no order, is asked about."""
        questions = []
        agreed = {self._dsu.sector, *plot}
        for each in unread:
            question, named = question_about(each, self._grammar, self._dsu.id, agreed, self._lines)
            each.mark(asked=bool(question))
            questions += [question] if question else []
            for rsu in named if question else ():
                self._lines.setdefault(rsu, Line(rsu, "", (), each.words.source.place))
        return questions


def plot_of(order: Order, start: str, view: View) -> tuple[str, ...] | None:
    """The sectors that an order leads through from `start`, or None if it contradicts the map."""
    if any(step.link == "from" and step.to != start for step in order.steps):
        return None
    steps = [step for step in order.steps if step.link != "from"]
    if steps[1:] and not steps[0].link and all(step.link for step in steps[1:]):  # "D2 via C2"
        steps = [*steps[1:], steps[0]]
    if steps and steps[0].to == start and (steps[1:] or order.kind != MOB):  # "B2 -> C2"
        steps = steps[1:]
    ways = [step.to for step in steps if step.to in COMPASS]
    plot = [step.to for step in steps if step.to not in COMPASS]
    walked = [start]
    for way in ways:
        around = view.setting.board.neighbours.get(walked[-1], ())
        walked += [there for there in around if view.setting.board.edge(walked[-1], there) == way]
    if len(walked) <= len(ways) or (ways and plot and plot[: len(ways)] != walked[1:]):
        return None
    return tuple(plot or walked[1:])


def _text(order: Order) -> str:
    postures = KINDS[order.kind].postures
    return f"{order.kind} {order.posture or postures[0].code}" if postures else order.kind
