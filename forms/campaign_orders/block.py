"""One DSU's part of a form, as it is gathered, and the draft that it becomes."""

from dataclasses import dataclass, field

from campaign.kernel.refusal import Fault
from campaign.orders import Draft, Line
from campaign.units import MOB
from forms.campaign_orders.clauses import unwrapped
from forms.campaign_orders.notes import AIR, NIGHT, RETREAT, SMO, Wish, Wishes, read_note, unclear
from forms.campaign_orders.roll import NameIndex


@dataclass
class Note:
    """`regiment` is the one that it stands beside. A `stray` note was not marked as a note."""

    lines: list[str]
    place: str
    regiment: str = ""
    stray: bool = False

    @property
    def text(self) -> str:
        return unwrapped(self.lines).strip()

    def wishes(self, roll: NameIndex, dsu: str) -> Wishes:
        return read_note(roll, self.text, dsu, self.regiment)


@dataclass
class Block:
    """`dsu` is empty if the heading names none. A block that is not `headed` was inferred."""

    dsu: str
    place: str
    headed: bool = True
    lines: list[Line] = field(default_factory=list)
    ordered: set[str] = field(default_factory=set)
    unfilled: dict[str, str] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    days: set[int] = field(default_factory=set)
    faults: list[Fault] = field(default_factory=list)

    @property
    def has_orders(self) -> bool:
        return bool(self.lines or self.faults)


def draft_of(block: Block, roll: NameIndex) -> Draft:
    faults = list(block.faults)
    lines = list(block.lines)
    if block.has_orders:
        live = roll.regiment_ids(block.dsu)
        for rsu, place in block.unfilled.items():
            if rsu in live and rsu not in block.ordered:
                faults.append(
                    Fault(f"{rsu} has no order", "K3.1", place, "Give it MOB, DEF or RES")
                )
                lines.append(Line(rsu, "", (), place))
    read = [(note, note.wishes(roll, block.dsu)) for note in block.notes]
    read = [(note, wishes) for note, wishes in read if wishes or not note.stray]
    asked = _settle(read, block, faults)
    air, retreat = asked.get(AIR), asked.get(RETREAT)
    if asked.get(NIGHT):
        faults += _target_faults(read, block)
    # Of two days, the wrong one is passed on, so that the form is refused.
    days = sorted(block.days, key=lambda day: day == roll.view.day)
    return Draft(
        block.dsu,
        tuple(lines),
        night=bool(asked.get(NIGHT)),
        smo=bool(asked.get(SMO)),
        retreat=retreat if isinstance(retreat, str) else "",
        riders=tuple(dict.fromkeys(rsu for _, wishes in read for rsu in wishes.riders)),
        air=air if isinstance(air, int) else None,
        notes="\n".join(dict.fromkeys(text for note, _ in read if (text := note.text))),
        day=days[0] if days else None,
        place=block.place,
        faults=tuple(dict.fromkeys(faults)),
    )


def _settle(
    read: list[tuple[Note, Wishes]], block: Block, faults: list[Fault]
) -> dict[str, bool | int | str | None]:
    """What the notes agree on, by topic. Doubts and contradictions are added to the faults."""
    plots = [line.plot for line in block.lines if line.order == MOB]
    # With nobody on MOB, or a plot of several sectors, some doubts have only one answer.
    moot = {NIGHT, SMO} if not plots else {SMO} if len(plots[0]) > 1 else set()
    first: dict[str, Wish] = {}
    for note, wishes in read:
        for wish in wishes.said:
            if wish.value is None:
                if wish.topic not in moot:
                    faults.append(unclear(wish.topic, wish.typed, note.place, wish.fix))
            elif (earlier := first.setdefault(wish.topic, wish)).value != wish.value:
                both = dict.fromkeys((earlier.typed[:50], wish.typed[:50]))
                faults.append(unclear(wish.topic, " … ".join(both), note.place))
            elif wish.topic == SMO and not wish.value and plots and SMO in moot:
                fix = "A plot of several sectors is an SMO: shorten it, or change the note"
                faults.append(unclear(SMO, wish.typed, note.place, fix))
    return {topic: wish.value for topic, wish in first.items()}


def _target_faults(read: list[tuple[Note, Wishes]], block: Block) -> list[Fault]:
    plot = next((line.plot for line in block.lines if line.order == MOB and line.plot), ())
    return [
        Fault(
            f"The note asks for a night attack on {target}, but the plot is {' '.join(plot[:4])}",
            "K3.5",
            note.place,
            "Name the same sector in both",
        )
        for note, wishes in read
        for target in wishes.targets
        if plot and target not in plot[:4]
    ]
