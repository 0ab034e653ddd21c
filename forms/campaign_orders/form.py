"""A form as it is gathered, line by line or row by row, into blocks; and what was made of it."""

from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from msgspec import Struct

from campaign.kernel.refusal import Fault, Refusal, refuse
from campaign.kernel.words import listing, shortened
from campaign.order_kinds import ANY_KIND
from campaign.orders import Draft
from campaign.units import Orders
from forms.campaign_orders.block import Block, Given, draft_of
from forms.campaign_orders.grammar import Grammar
from forms.campaign_orders.outcomes import Source
from forms.campaign_orders.slots import Name, Order
from forms.campaign_orders.unread import Unread, Words, question_about
from forms.limits import MOST_NOTES
from forms.text.leftovers import DRAFT

_MOST_FAULTS = 200


class Records(NamedTuple):
    """What the reader may ask of the game's records. It asks only when a form calls for it.

    `seat_of` gives the one DSU of whoever sent the form from an address, or "". `is_known` tells
    whether Konrad has stored or sent a line.
    """

    seat_of: Callable[[str], str] = lambda _: ""
    yesterday: Callable[[str], Orders | None] = lambda _: None
    is_known: Callable[[str], bool] = lambda _: False


class Reading(Struct, frozen=True):
    """`drafts` has one draft for each block of the form, in order, not yet judged by the rules.

    `unknown` holds the blocks whose DSU could not be told, by the name as typed. `faults` belong
    to no one DSU. `sent` and `sender` are a mail's date and address. `lines` says how each ended.
    """

    drafts: tuple[Draft, ...] = ()
    unknown: dict[str, tuple[Fault, ...]] = {}
    faults: tuple[Fault, ...] = ()
    warnings: tuple[str, ...] = ()
    sent: datetime | None = None
    sender: str = ""
    lines: tuple[Source, ...] = ()


class Form:
    """Takes headings, orders and notes in the order in which they stand."""

    def __init__(self, grammar: Grammar, records: Records, name: str) -> None:
        self.grammar, self.names, self.records, self.name = grammar, grammar.names, records, name
        self.sender = self.speaker = ""
        self.sent: datetime | None = None
        self.sources: list[Source] = []
        self.warnings: list[str] = []
        self.faults: list[Fault] = []
        # It names no unit: the GM may pass it on to a player of either side.
        fix = f"Write “DSU:” and its name, then a line for each regiment with {ANY_KIND}"
        self.why_empty = Fault("No orders were found", place=name, fix=fix)
        self.has_orders = False
        # What a mail's subject says holds only where the form itself is silent.
        self.subject_dsu = ""
        self.fallback_days: set[int] = set()
        # What stands under no DSU's heading, and before any order.
        self.block = self._loose = Block("", name, headed=False)
        self._blocks: list[Block] = []
        self._latest: dict[str, Block] = {}
        self._unknown: defaultdict[str, list[Fault]] = defaultdict(list)
        self._doubt: Unread | None = None
        self._fault_count = 0
        self._kept: Counter[str] = Counter()
        self._stated: set[int] = set()
        self._stated_is_used = False
        self._days: set[int] = set()

    def source(self, place: str, text: str, why: str = "") -> Source:
        self.sources.append(Source(place, text, why=why, speaker=self.speaker))
        return self.sources[-1]

    def begin_part(self, doubt: Unread | None = None) -> None:
        """Starts another sheet, attachment or text that is in `doubt`. No heading carries over."""
        dsu, self._doubt = self.block.dsu, doubt
        self.block, self._stated = self._loose, set()
        self._latest.clear()
        if doubt:
            self._start(Block(dsu, doubt.words.source.place, headed=False))

    def state_day(self, day: int) -> None:
        """A day holds for the orders that follow, until another is stated after them."""
        if self._stated_is_used:
            self._stated, self._stated_is_used = set(), False
        self._stated.add(day)
        self._days |= set() if self._doubt else {day}

    def open(self, dsu: str, place: str, *, anew: bool) -> None:
        """Goes on with a DSU's block, or starts another if it is headed `anew` after orders."""
        earlier = self._latest.get(dsu)
        if earlier and not (anew and earlier.has_orders):
            self.block, earlier.headed = earlier, True
        else:
            self._start(Block(dsu, place))

    def open_unknown(self, name: Name, place: str) -> None:
        if name.typed not in self._unknown:
            self._count_fault()
            match = self.names.division(name.words)
            self._unknown[name.typed].append(self.names.division_fault(name.typed, match, place))
        self.block, self.has_orders = Block("", place), True

    def regiment(self, name: Name, place: str) -> str:
        """A regiment's id, with its DSU's block made the present one; or "", and a fault."""
        block = self.block
        if block.headed and not block.dsu:
            return ""  # The heading's fault says all there is to say.
        match = self.names.regiment(name.words, block.dsu)
        if not match.only and not block.headed:
            match = self.names.regiment(name.words, "")
        owner = self.names.parent.get(match.only)
        if owner and not block.headed and block.dsu != owner:
            self.block = self._latest.get(owner) or self._start(Block(owner, place, headed=False))
        if self.block.dsu != owner:
            self.fault(
                self.names.regiment_fault(name.typed, match, block.dsu * block.headed, place)
            )
            return ""
        return match.only

    def give(self, rsu: str, order: Order | None, words: Words, *, guess: bool = False) -> None:
        if rsu:
            self.ordering().given.append(Given(rsu, order, words, guess))

    def ordering(self) -> Block:
        """The present block, for an order to be added to it."""
        self.block.days |= self._stated
        self._stated_is_used = self.has_orders = True
        return self.block

    def fault(self, fault: Fault) -> None:
        """A fault of the present block, or of the form if there is none."""
        self._count_fault()
        (self.faults if self.block is self._loose else self.ordering().faults).append(fault)

    def keep(self, characters: int, place: str) -> None:
        """Counts notes and unread words against the limit."""
        dsu = self.block.dsu
        self._kept[dsu] += characters
        if self._kept[dsu] + self._kept[""] * bool(dsu) > MOST_NOTES:
            whose = f"{dsu}'s" if dsu else "The"
            text = f"{whose} notes and other words pass the limit of {MOST_NOTES:,} characters"
            raise refuse(text, place=place, fix="Send the orders with shorter notes")

    def reading(self) -> Reading:
        if self.block.has_orders and not self._stated_is_used:
            self.block.days |= self._stated
        drafts, idle = [], []
        for block in self._gathered():
            # A day that is stated below the orders, or in the covering mail, holds for them too.
            block.days = block.days or self._days or self.fallback_days
            draft = draft_of(block, self.grammar, self.records.yesterday)
            asks = not block.unfilled and (draft.night or draft.smo or draft.retreat)
            if block.has_orders or draft.air is not None or asks:
                drafts.append(draft)
            else:
                idle += [block.dsu] * bool(block.unfilled or block.headed)
                self._loose.unread += block.unread
        for unread in self._loose.unread:
            question, _ = question_about(unread, self.grammar, "", (), self.names.parent)
            unread.mark(asked=bool(question and not drafts))
            if question and not drafts:
                self.faults.append(question)
            elif unread.kept and drafts:
                where, words = unread.words.source.place, shortened(unread.words.text, 200)
                self.warnings.append(f"{where}: Konrad did not act on “{words}”.")
        if not (drafts or self._unknown or self._fault_count):
            fix = f"Give each regiment {ANY_KIND}, save the form, and send it again"
            blank = Fault("The form is blank: no regiment has an order", place=self.name, fix=fix)
            self.faults.insert(0, blank if idle else self.why_empty)
        elif idle := sorted({*idle} - {draft.dsu for draft in drafts}, key=idle.index):
            self.warnings.append(f"{self.name}: No orders are filled in for {listing(idle)}.")
        return Reading(
            tuple(drafts),
            {typed: tuple(faults) for typed, faults in self._unknown.items()},
            tuple(dict.fromkeys(self.faults)),
            tuple(self.warnings),
            *(self.sent, self.sender, tuple(self.sources)),
        )

    def _start(self, block: Block) -> Block:
        block.doubtful = self._doubt is not None
        block.unread += [self._doubt] if self._doubt else []
        self.block = self._latest[block.dsu] = block
        self._blocks.append(block)
        return block

    def _gathered(self) -> list[Block]:
        """The blocks, with whatever stands apart moved to the block that it can only mean."""
        blocks = [block for block in self._blocks if block.dsu]
        main = {b.dsu: b for b in sorted(blocks, key=lambda b: (not b.doubtful, len(b.given)))}
        for block in self._blocks:
            first = main.get(block.dsu, self._loose)
            if block.doubtful and not first.doubtful and block.dsu:
                first.unread += block.unread[:1] if block.has_orders or block.wishes else []
                blocks.remove(block)
            elif block is not first and not (block.headed and (block.given or block.faults)):
                whole = len(block.given) >= len(self.names.regiment_ids(block.dsu))
                if not whole:
                    first.add(block)
                    blocks = [other for other in blocks if other is not block]
        ordered = [block for block in blocks if block.has_orders]
        if not ordered and self._loose.defaults:
            ordered = self._for_the_sender(blocks)
        self._share_out(ordered, blocks)
        return blocks

    def _for_the_sender(self, blocks: list[Block]) -> list[Block]:
        """Orders such as "same as yesterday" name no unit, and are for the DSU of their sender."""
        named = blocks[0].dsu if len(blocks) == 1 else self.subject_dsu
        if dsu := named or self.records.seat_of(self.sender):
            blocks[:] = [block for block in blocks if block.dsu == dsu] or [Block(dsu, self.name)]
            return blocks[:1]
        return []

    def _share_out(self, ordered: list[Block], blocks: list[Block]) -> None:
        """Gives out the words that stand under no heading, and those that concern other DSUs."""
        loose, dsus = self._loose, self.names.view.dsus
        by_dsu = defaultdict(list)
        for block in ordered:
            by_dsu[block.dsu].append(block)
        for block in blocks:
            if ordered and not block.has_orders and not block.wishes:
                loose.unread += block.unread
                block.unread, block.headed = [], block.headed and not block.unread
        if len(by_dsu) == 1:
            for block in ordered:
                block.add(loose)
            self._loose = Block("", self.name)
            return
        for words in loose.unassigned:
            text = f"It is not clear which DSU “{shortened(words.text)}” is for"
            fault = Fault(
                text, "K3", words.source.place, "Write “DSU:” and that DSU's name above it"
            )
            loose.unread.append(Unread(words, fault))
        # One side's words are never filed with the other's orders.
        one_side = len({dsus[dsu].side for dsu in by_dsu}) == 1
        for block, unread in [(b, each) for b in (loose, *ordered) for each in b.unread]:
            question, regiments = question_about(unread, self.grammar, "", (), self.names.parent)
            named = {self.names.parent[rsu] for rsu in regiments}
            general = question and not named and (block is loose or DRAFT in question.text)
            for dsu in by_dsu if general else named.intersection(by_dsu):
                if dsu != block.dsu and one_side:
                    by_dsu[dsu][-1].unread.append(unread)
                elif dsu != block.dsu and question:
                    asked = Fault(
                        "Words elsewhere on the form may concern this DSU", "", question.place
                    )
                    by_dsu[dsu][-1].faults.append(asked)
        if one_side:
            ordered[0].unread += loose.unread
            loose.unread = []

    def _count_fault(self) -> None:
        self._fault_count += 1
        if self._fault_count > _MOST_FAULTS:
            text = "So much is not understood that this does not seem to be an order form"
            summary = Fault(text, "", self.name, "Send the orders alone")
            raise Refusal(summary, *self.faults[:3], *self.block.faults[:3])
