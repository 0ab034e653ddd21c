"""Judging orders (K3, K8.1, K8.2). Every kind of form becomes a `Draft`, and is judged here."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from campaign.kernel.refusal import Fault, Refusal, raise_any
from campaign.kernel.words import counted, listing, suggestion
from campaign.order_kinds import ANY_KIND, DEF_FORW, KINDS
from campaign.tables import Rules
from campaign.transport import share_transport
from campaign.units import ELIMINATED, MOB, RES, WAITING, Dsu, Orders, Rsu
from campaign.view import View


class Line(Struct, frozen=True, omit_defaults=True):
    """One RSU's order as written: one of `order_kinds.CHOICES`.

    An empty `order` stands for one that could not be read, whose fault the draft carries.
    """

    rsu: str
    order: str
    plot: tuple[str, ...] = ()
    place: str = ""


class Draft(Struct, frozen=True, omit_defaults=True):
    """One DSU's orders as written, with names already turned into ids.

    `faults` is what the reader could not make out. `air` is the number of strikes that the notes
    speak of, if they do. `place` and a line's `place` say where on the form they stand. `unread`
    are the words that were not acted on. While there are `questions` about any of them, the draft
    is only the best reading, which a person must confirm.
    """

    dsu: str
    lines: tuple[Line, ...]
    night: bool = False
    smo: bool = False
    retreat: str = ""
    riders: tuple[str, ...] = ()
    air: int | None = None
    notes: str = ""
    day: int | None = None
    place: str = ""
    faults: tuple[Fault, ...] = ()
    unread: tuple[str, ...] = ()
    questions: tuple[Fault, ...] = ()


def check_orders(view: View, draft: Draft) -> Orders:
    """The orders, if they are legal today; otherwise a refusal that names every fault."""
    dsu = view.dsus[draft.dsu]
    if barred := _barred(view, dsu, draft):
        raise Refusal(*barred)
    live = dsu.live
    faults = [*draft.questions, *draft.faults]
    lines = _one_line_each(dsu, live, draft, faults)
    by_rsu = {rsu.id: lines[rsu.id].order for rsu in live if rsu.id in lines}
    complete = len(by_rsu) == len(live) and all(by_rsu.values())
    movers = [(rsu, lines[rsu.id]) for rsu in live if by_rsu.get(rsu.id) == MOB]
    plot = next((line.plot for _, line in movers if line.plot), ())
    smo = draft.smo or len(plot) > 1
    if complete:
        faults += _reserve_faults(view, by_rsu, draft)
    if movers:
        faults += _mover_faults(view, dsu, movers, plot)
        if draft.night and plot:
            faults += _night_faults(view, dsu, plot, smo, draft)
        if smo and plot:
            faults += _smo_faults(view, dsu, by_rsu if complete else {}, plot, draft)
    elif complete and (draft.night or draft.smo):
        wish = "a night attack" if draft.night else "an SMO"
        fix = "Put a regiment on MOB, or take that out of the notes"
        faults.append(
            Fault(f"The notes ask for {wish}, but no regiment is on MOB", "K3.5", draft.place, fix)
        )
    if draft.retreat and draft.retreat not in view.owners:
        text = f"The sector to retreat to, {draft.retreat}, is not in play"
        faults.append(Fault(text, "K3.6", draft.place, "Name a sector on the map"))
    raise_any(faults)
    wishes = (draft.night, smo, draft.retreat, draft.riders, draft.air or 0)
    return Orders(by_rsu, plot, *wishes, draft.notes, unread=draft.unread)


def standing_orders(dsu: Dsu, rules: Rules) -> Orders:
    """K3.8."""
    live = dsu.live
    by_rsu = {rsu.id: DEF_FORW for rsu in live}
    neediest_last = sorted(live, key=lambda rsu: (rsu.shattered, rsu.fatigue))
    for rsu in neediest_last[len(live) - reserves_needed(len(live), rules) :]:
        by_rsu[rsu.id] = RES
    return Orders(by_rsu, standing=True)


def reserves_needed(regiments: int, rules: Rules) -> int:
    """K3.2: a DSU always has one regiment free to act."""
    return min(rules.units.reserves, regiments - 1)


def why_no_mob(view: View, dsu: Dsu) -> Fault | None:
    """What keeps a whole DSU from moving today, if anything does."""
    if dsu.fortified:
        return Fault(f"{dsu.id} is fortified and never takes MOB", "K1.7")
    for special in view.setting.rules.special_days:
        if view.day in special.days and dsu.side in special.hold:
            side = view.setting.sides[dsu.side].name
            return Fault(f"{side} regiments may not MOB on day {view.day}", "K2.2")
    return None


def _barred(view: View, dsu: Dsu, draft: Draft) -> list[Fault]:
    faults = []
    if draft.day is not None and draft.day != view.day:
        text = f"This form is for day {draft.day}, but the orders are for day {view.day}"
        today = view.setting.date_of(view.day)
        fix = f"Send a form for day {view.day} ({today}), or correct the day or date on it"
        faults.append(Fault(text, "", draft.place, fix))
    if dsu.sector == WAITING:
        fix = f"It is due on day {dsu.arrives}; send orders once it is on the map"
        faults.append(Fault(f"{dsu.id} has not arrived yet", "K1.5", draft.place, fix))
    elif dsu.sector == ELIMINATED:
        faults.append(Fault(f"{dsu.id} has been eliminated", "K1.4", draft.place))
    elif dsu.dormant:
        text = f"{dsu.id} is dormant, and takes no orders until it is attacked"
        faults.append(Fault(text, "K1.6", draft.place))
    return faults


def _one_line_each(dsu: Dsu, live: list[Rsu], draft: Draft, faults: list[Fault]) -> dict[str, Line]:
    ids = [rsu.id for rsu in live]
    lines: dict[str, Line] = {}
    for line in draft.lines:
        if line.rsu not in ids:
            if any(rsu.id == line.rsu for rsu in dsu.rsus):
                text, fix = f"{line.rsu} has been destroyed", "Leave it out"
            else:
                text, fix = f"{dsu.id} has no regiment {line.rsu}", suggestion(line.rsu, ids)
            faults.append(Fault(text, "K3", line.place, fix))
        elif (first := lines.setdefault(line.rsu, line)) is not line:
            where = f" (the first is at {first.place})" if first.place else ""
            text = f"{line.rsu} has two orders{where}"
            faults.append(Fault(text, "K3.1", line.place, "Keep only one of them"))
        elif line.plot and line.order not in (MOB, ""):
            text = f"{line.rsu} is on {line.order}, but has the plot {' '.join(line.plot)}"
            fix = "Order MOB to move there, or take the plot out"
            faults.append(Fault(text, "K3.3", line.place, fix))
    if len(lines) < len(ids):
        for rsu in ids:
            if rsu not in lines:
                fix = f"Give it {ANY_KIND}"
                faults.append(Fault(f"{rsu} has no order", "K3.1", draft.place, fix))
    return lines


def _reserve_faults(view: View, by_rsu: dict[str, str], draft: Draft) -> Iterator[Fault]:
    needed = reserves_needed(len(by_rsu), view.setting.rules)
    if list(by_rsu.values()).count(RES) < needed:
        many = "one regiment" if needed == 1 else f"{needed} regiments"
        fix = f"Put {listing(by_rsu, 'or')} on RES"
        yield Fault(f"At least {many} must be RES", "K3.2", draft.place, fix)


def _mover_faults(
    view: View, dsu: Dsu, movers: list[tuple[Rsu, Line]], plot: tuple[str, ...]
) -> Iterator[Fault]:
    if barred := why_no_mob(view, dsu):
        instead = listing((code for code in KINDS if code != MOB), "or")
        yield Fault(barred.text, barred.rule, movers[0][1].place, f"Order {instead}")
    traced = set()
    for rsu, line in movers:
        if rsu.shattered:
            fix = "Put it on RES, so that it can rally"
            yield Fault(f"{rsu.id} is shattered and cannot MOB", "K3.4", line.place, fix)
        if not line.plot:
            example = " ".join(plot or view.setting.board.neighbours[dsu.sector][:1])
            fix = f"Name the sector, as in “MOB {example}”"
            yield Fault(f"{rsu.id} is on MOB with no plot", "K3.3", line.place, fix)
        elif line.plot != plot:
            text = f"{rsu.id} is plotted to {' '.join(line.plot)}, another to {' '.join(plot)}"
            fix = "A division moves whole: give all on MOB the same plot"
            yield Fault(text, "K3.3", line.place, fix)
        if line.plot not in traced:
            traced.add(line.plot)
            yield from _path_faults(view, dsu, line)


def _path_faults(view: View, dsu: Dsu, line: Line) -> Iterator[Fault]:
    board = view.setting.board
    path = (dsu.sector, *line.plot)
    rule = "K8.2" if len(line.plot) > 1 else "K3.3"
    for step, (here, there) in enumerate(pairwise(path), 1):
        if here not in board.sectors:
            continue
        if there not in board.sectors:
            text, broken = f"{line.rsu} is plotted to {there}, which is not in play", "K3"
        elif there == dsu.sector:
            text, broken = f"{line.rsu} is plotted to {there}, where {dsu.id} starts", rule
        elif there in path[:step]:
            text, broken = f"{line.rsu}'s plot enters {there} twice", rule
        elif there in board.neighbours[here]:
            continue
        elif board.edge(here, there):
            text, broken = f"{line.rsu} cannot cross the closed edge {here}-{there}", "K1.2"
        else:
            text, broken = f"{line.rsu} is plotted to {there}, which is not next to {here}", rule
        ways = listing(board.neighbours[here], "or") or "nowhere"
        yield Fault(text, broken, line.place, f"From {here} it can go to {ways}")


def _night_faults(
    view: View, dsu: Dsu, plot: tuple[str, ...], smo: bool, draft: Draft
) -> Iterator[Fault]:
    if smo:
        fix = "Plot one sector, or leave out the night attack"
        yield Fault("A night attack cannot be an SMO", "K3.5", draft.place, fix)
    elif view.owners.get(plot[0]) == dsu.side:
        text = f"A night attack needs an enemy sector, and {plot[0]} is friendly"
        yield Fault(text, "K3.5", draft.place, "Leave out the night attack to move by day")


def _smo_faults(
    view: View, dsu: Dsu, by_rsu: dict[str, str], plot: tuple[str, ...], draft: Draft
) -> Iterator[Fault]:
    rules = view.setting.rules
    live = dsu.live
    ordinary = "Plot one adjacent sector as an ordinary move"

    def fault(text: str, fix: str = ordinary, rule: str = "K8.1") -> Fault:
        return Fault(text, rule, draft.place, fix)

    if near := view.enemy_adjacent(dsu):
        yield fault(f"{dsu.id} cannot make an SMO with the enemy next to it in {listing(near)}")
    if dsu.isolated:
        yield fault(f"{dsu.id} cannot make an SMO while it is isolated")
    for rsu in live:
        if rsu.shattered:
            yield fault(f"An SMO needs every regiment in good order, and {rsu.id} is shattered")
        tired = KINDS[MOB].fatigue_after(rsu.fatigue, rules)
        if by_rsu.get(rsu.id) == MOB and rules.fatigue.is_fatigued(tired):
            yield fault(f"{rsu.id} would be fatigued at {tired} FAPO, so it cannot make an SMO")
    if not by_rsu:
        return
    resting = reserves_needed(len(live), rules)
    given = list(by_rsu.values())
    if given.count(RES) != resting or given.count(MOB) != len(live) - resting:
        text = f"An SMO needs exactly {counted(resting, 'regiment')} on RES and the rest on MOB"
        yield fault(text, "Change the orders to that, or make an ordinary move")
    riding, _ = share_transport(live, by_rsu, rules)
    reach = rules.strategic.motorized if riding else rules.strategic.foot
    if len(plot) > reach:
        how = "a motorized division" if riding else "a division on foot"
        text = f"The plot has {len(plot)} sectors, and {how} may go at most {reach}"
        yield fault(text, f"Shorten it to {' '.join(plot[:reach])}", "K8.2")
