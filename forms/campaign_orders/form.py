"""A form as it is gathered, line by line or row by row, into blocks."""

from collections import defaultdict

from campaign.kernel.refusal import Fault, Refusal
from campaign.kernel.words import listing, shortened
from campaign.orders import Draft, Line
from forms.campaign_orders.block import Block, Note, draft_of
from forms.campaign_orders.dates import dated_day
from forms.campaign_orders.echoes import Echo, only_repeats
from forms.campaign_orders.order_words import Order
from forms.campaign_orders.reading import Reading
from forms.campaign_orders.roll import NameIndex
from forms.limits import TextAllowance
from forms.text.names import Match
from forms.text.tokens import Phrase

_MOST_FAULTS = 200


class Form:
    """Takes headings, orders and notes in the order in which they stand."""

    def __init__(self, roll: NameIndex, name: str) -> None:
        self.roll = roll
        self.name = name
        self.block: Block | None = None
        self.allowance = TextAllowance()
        self.warnings: list[str] = []
        # It names no unit: the GM may pass it on to a player of either side.
        fix = "Write “DSU:” and its name, then a line for each regiment with MOB, DEF or RES"
        self.why_empty = Fault("No orders were found", place=name, fix=fix)
        self.orders_seen = 0
        self.default_day: int | None = None
        self._blocks: list[Block] = []
        self._latest: dict[str, Block] = {}
        self._unknown: defaultdict[str, list[Fault]] = defaultdict(list)
        self._faults: list[Fault] = []
        self._fault_count = 0
        self._loose_notes: list[Note] = []
        self._echoes: list[Echo] = []
        self._stated: set[int] = set()
        self._stated_is_used = False
        self._days: set[int] = set()
        self._dated: set[int] = set()

    @property
    def dsu(self) -> str:
        """The DSU among whose regiments a name is looked for; "" for any."""
        return self.block.dsu if self.block and self.block.headed else ""

    def awaits(self, regiment: str) -> bool:
        """Whether this is a regiment that has no order in the present block."""
        return bool(regiment) and not (self.block and regiment in self.block.ordered)

    def begin_part(self) -> None:
        """Starts another sheet or attachment, to which no heading or day carries over."""
        self.block, self._stated = None, set()
        self._latest.clear()

    def state_day(self, day: int) -> None:
        """A day holds for the orders that follow, until another is stated after them."""
        if self._stated_is_used:
            self._stated, self._stated_is_used = set(), False
        self._stated.add(day)
        self._days.add(day)

    def note_date(self, phrase: Phrase) -> None:
        """A date counts only if no day is stated: on a reused form, just the day is changed."""
        if not self._days and (day := dated_day(phrase, self.roll.view)) is not None:
            self._dated.add(day)

    def open(self, typed: str, match: Match, place: str) -> None:
        """Starts a DSU's block."""
        dsu = match.only
        earlier = self._latest.get(dsu)
        if not dsu:
            if typed not in self._unknown:
                self._count_fault()
                self._unknown[typed].append(self.roll.division_fault(typed, match, place))
            self.block = Block("", place)
        elif earlier and not earlier.has_orders:
            self.block, earlier.headed = earlier, True
        else:
            self._start(Block(dsu, place))

    def resume(self, typed: str, match: Match, place: str, regiment: str = "") -> None:
        """For a DSU that is named beside a regiment or a note, as on each row of a table.

        Rows may stand in any order, so this goes back to the DSU's last block, unless that was
        left with an order for the regiment.
        """
        earlier = self._latest.get(match.only)
        if earlier and (earlier is self.block or regiment not in earlier.ordered):
            self.block, earlier.headed = earlier, True
        else:
            self.open(typed, match, place)

    def give(self, typed: str, match: Match, order: Order | None, place: str, at: str = "") -> None:
        """Records an order, or None for one that could not be read.

        `at` is where the name stands, if that is not the place of the order.
        """
        self.orders_seen += 1
        if block := self._block_of(typed, match, at or place):
            text, plot = (order.text, order.plot) if order else ("", ())
            block.lines.append(Line(match.only, text, plot, place))
            block.ordered.add(match.only)
            if order and order.manner:
                block.notes.append(Note([order.manner], place))

    def leave_unfilled(self, match: Match, place: str) -> None:
        owner = self.roll.parent[match.only]
        if self.dsu in ("", owner) and (block := self._block_of("", match, place)):
            block.unfilled[match.only] = place

    def note(self, note: Note) -> Note:
        (self.block.notes if self.block else self._loose_notes).append(note)
        return note

    def fault(self, fault: Fault) -> None:
        """A fault of the present block, or of the form if there is none."""
        self._count_fault()
        if self.block is None:
            self._faults.append(fault)
        else:
            self.block.faults.append(fault)
            self._date(self.block)

    def echo(self, echo: Echo) -> None:
        """A fault that stands only if the regiment's order turns out to say something else."""
        self._echoes.append(echo)

    def refuse(self, refusal: Refusal) -> None:
        """Faults of the whole form, or of one of its attachments."""
        self._faults += refusal.faults

    def reading(self) -> Reading:
        self._settle_echoes()
        self._gather_notes()
        if self.block and self.block.has_orders and not self._stated_is_used:
            self.block.days |= self._stated
        drafts: list[Draft] = []
        idle = []
        # A day that is stated below the orders, or in the covering mail, holds for them too.
        stated_apart = self._days or {day for day in [self.default_day] if day is not None}
        for block in self._blocks:
            block.days = block.days or stated_apart or self._dated
            draft = draft_of(block, self.roll)
            asks = not block.unfilled and (draft.night or draft.smo or draft.retreat)
            if draft.lines or draft.faults or draft.air is not None or asks:
                drafts.append(draft)
            else:
                idle.append(block.dsu)
        faults = tuple(dict.fromkeys(self._faults))
        unknown = {typed: tuple(found) for typed, found in self._unknown.items()}
        if not (drafts or unknown or faults):
            fix = "Give each regiment MOB, DEF or RES, save the form, and send it again"
            blank = Fault("The form is blank: no regiment has an order", place=self.name, fix=fix)
            return Reading(faults=(blank if idle else self.why_empty,), warnings=(*self.warnings,))
        given = {draft.dsu for draft in drafts}
        if idle := [dsu for dsu in dict.fromkeys(idle) if dsu not in given]:
            self.warnings.append(f"{self.name}: No orders are filled in for {listing(idle)}.")
        return Reading(tuple(drafts), unknown, faults, tuple(self.warnings))

    def _start(self, block: Block) -> Block:
        self.block = self._latest[block.dsu] = block
        self._blocks.append(block)
        return block

    def _block_of(self, typed: str, match: Match, place: str) -> Block | None:
        """The block that a regiment belongs in. If there is none, the fault is recorded."""
        block, owner = self.block, self.roll.parent.get(match.only)
        if block and not block.dsu:
            return None  # The heading's fault says all there is to say.
        if owner and (block is None or (not block.headed and block.dsu != owner)):
            earlier = self._latest.get(owner)
            resumed = earlier if earlier and match.only not in earlier.ordered else None
            block = self.block = resumed or self._start(Block(owner, place, headed=False))
        if block is None or block.dsu != owner:
            self.fault(self.roll.regiment_fault(typed, match, block.dsu if block else "", place))
            return None
        self._date(block)
        return block

    def _date(self, block: Block) -> None:
        block.days |= self._stated
        self._stated_is_used = True

    def _settle_echoes(self) -> None:
        fullest = {block.dsu: block for block in sorted(self._blocks, key=lambda b: len(b.lines))}
        for block in self._blocks:
            if only_repeats(block, fullest[block.dsu]):
                block.lines = []
        lines = {line.rsu: line for block in self._blocks for line in block.lines}
        for echo in self._echoes:
            line = lines.get(echo.regiment)
            if line is None or not echo.agrees_with(line):
                owner = fullest.get(self.roll.parent[echo.regiment])
                (owner.faults if owner else self._faults).append(echo.fault)

    def _gather_notes(self) -> None:
        """Moves notes that stand apart from any orders to the block that they can only mean."""
        ordered = [block for block in self._blocks if block.has_orders]
        by_dsu = {block.dsu: block for block in ordered}
        for block in self._blocks:
            if not block.has_orders and not block.unfilled and block.dsu in by_dsu:
                by_dsu[block.dsu].notes += block.notes
                block.notes = []
        if len(by_dsu) == 1:
            ordered[-1].notes[:0] = self._loose_notes
        elif by_dsu:
            for note in self._loose_notes:
                if any(wish.value for wish in note.wishes(self.roll, "").said):
                    text = f"It is not clear which DSU the note “{shortened(note.text)}” is for"
                    fix = "Put it in that DSU's notes"
                    self._faults.append(Fault(text, "K3", note.place, fix))

    def _count_fault(self) -> None:
        self._fault_count += 1
        if self._fault_count > _MOST_FAULTS:
            raise TooManyFaults(*self._faults[:3], *(self.block.faults[:3] if self.block else ()))


class TooManyFaults(Exception):
    """Reading on would only lengthen a list that nobody will read. Its arguments are samples."""
