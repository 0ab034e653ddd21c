"""Today's order form for a DSU or a side, as a workbook, CSV or text."""

from collections.abc import Iterator
from textwrap import wrap

from campaign.advice import as_draft, legal_orders, legal_targets, smo_plots
from campaign.kernel.refusal import refuse
from campaign.kernel.words import counted, listing, pick
from campaign.orders import reserves_needed, why_no_mob
from campaign.units import ARMS, MOB, Dsu, Rsu, entrenchment
from campaign.view import View
from forms.campaign_orders.grammar import Grammar
from forms.campaign_orders.rows import (
    DAY,
    DSU,
    HOW_TO_FILL,
    HOW_TO_NOTE,
    HOW_TO_ORDER,
    HOW_TO_RESERVE,
    NOTES,
    ORDER,
    PLOT,
    RSU,
)
from forms.campaign_orders.tapped import asked_in_notes
from forms.sheets.writing import csv_bytes
from forms.text.names import NameIndex

ENDINGS = ("xlsx", "csv", "txt")

_WIDTHS = {DSU: 13, RSU: 13, ORDER: 12, PLOT: 12, NOTES: 36}
_WIDTHS |= {"In sector": 20, "Type": 11, "Strength": 40, "Fatigue": 9, "State": 20}
_ORDER_COLUMN, _PLOT_COLUMN, _NOTES_COLUMN = 3, 4, 5


def order_form(view: View, subject: str, ending: str) -> bytes:
    """`subject` is a DSU's id, or a side's for all of its DSUs that take orders."""
    ending = pick(ending, ENDINGS, "kind of order form")
    subject = pick(subject, [*view.dsus, *view.setting.sides], "DSU or side")
    one = view.dsus.get(subject)
    dsus = [dsu for dsu in ([one] if one else view.dsus_of(subject)) if dsu.takes_orders]
    if not dsus:
        fix = "Only a DSU that is on the map, and not dormant, has an order form"
        raise refuse(f"{subject} takes no orders on day {view.day}", "K3", fix=fix)
    name = one.id if one else f"the {view.setting.sides[subject].name} side"
    grammar = Grammar(NameIndex(view))
    if ending == "xlsx":
        return _workbook(grammar, dsus, name)
    if ending == "csv":
        rows = ([*row, view.day] for dsu in dsus for row in _rows(grammar, dsu))
        return csv_bytes([[*_WIDTHS, DAY], *rows])
    return "".join(f"{line}\n" for line in _text(grammar, dsus, name)).encode()


def _workbook(grammar: Grammar, dsus: list[Dsu], name: str) -> bytes:
    from forms.sheets.style import FormSheet

    view = grammar.names.view
    form = FormSheet("Orders", list(_WIDTHS.values()))
    form.title(f"Day {view.day}: orders for {name}")
    form.remark(_situation(view))
    form.remark(f"{HOW_TO_FILL} {_how_to_order(view, dsus)}")
    form.remark(HOW_TO_NOTE)
    form.headings(list(_WIDTHS))
    as_text = dict.fromkeys((_ORDER_COLUMN, _PLOT_COLUMN, _NOTES_COLUMN), "@")
    for dsu in dsus:
        paths = [" ".join(plot) for plot in smo_plots(view, dsu) if len(plot) > 1]
        plots = [*legal_targets(view, dsu), *paths]
        for rsu, row in zip(dsu.live, _rows(grammar, dsu), strict=True):
            form.entry(row, as_text, first=rsu is dsu.live[0])
            orders = legal_orders(view, dsu, rsu)
            form.offer(_ORDER_COLUMN, orders, listing(orders, "or"))
            if MOB in orders:
                form.offer(_PLOT_COLUMN, plots, f"Only for MOB. {_ways(view, dsu)}")
    return form.content()


def _text(grammar: Grammar, dsus: list[Dsu], name: str) -> Iterator[str]:
    """Help is written as a quotation, which the reader leaves out."""
    view = grammar.names.view
    yield f"Day {view.day}"
    yield from _quoted(f"Orders for {name}. {_situation(view)}")
    yield from _quoted(f"Write each order after its colon. {_how_to_order(view, dsus)}")
    yield from _quoted(f"{HOW_TO_NOTE} Lines like this one are not read.")
    for dsu in dsus:
        yield ""
        yield f"DSU: {dsu.id}"
        yield from _quoted(f"In {view.setting.board.label[dsu.sector]}. {_ways(view, dsu)}")
        for rsu in dsu.live:
            state = f"fatigue {rsu.fatigue}, {_state(view, rsu)}"
            yield from _quoted(f"{rsu.id} has {_strength(rsu)}; {state}")
        for rsu in dsu.live:
            yield f"{rsu.id}: {' '.join(_order(dsu, rsu)).strip()}"
        yield from (f"Notes: {line}" for line in _notes(grammar, dsu).split("\n"))


def _quoted(text: str) -> list[str]:
    return wrap(text, 72, initial_indent="> ", subsequent_indent="> ")


def _rows(grammar: Grammar, dsu: Dsu) -> Iterator[list[str | int]]:
    view = grammar.names.view
    notes = _notes(grammar, dsu)
    for rsu in dsu.live:
        facts = [view.setting.board.label[dsu.sector], rsu.type, _strength(rsu)]
        yield [dsu.id, rsu.id, *_order(dsu, rsu), notes, *facts, rsu.fatigue, _state(view, rsu)]
        notes = ""


def _order(dsu: Dsu, rsu: Rsu) -> tuple[str, str]:
    """A regiment's accepted order and plot, if it has them."""
    if dsu.orders is None:
        return "", ""
    order = dsu.orders.by_rsu.get(rsu.id, "")
    return order, " ".join(dsu.orders.plot) if order == MOB else ""


def _notes(grammar: Grammar, dsu: Dsu) -> str:
    """The accepted notes, and in words whatever else the orders ask for."""
    orders = dsu.orders
    if orders is None:
        return ""
    said = asked_in_notes(as_draft(dsu.id, orders), grammar)
    riders = [rsu for rsu in orders.riders if rsu not in said.riders]
    unsaid = (
        (orders.night and not said.night, "Night attack"),
        (orders.smo and len(orders.plot) == 1 and not said.smo, "SMO"),
        (orders.retreat and not said.retreat, f"Retreat to {orders.retreat}"),
        (riders, f"{listing(riders)} as tank riders"),
        (orders.air_request and not said.air, counted(orders.air_request, "air strike")),
    )
    added = " ".join(f"{text}." for wanted, text in unsaid if wanted)
    return "\n".join(filter(None, (added, orders.notes)))


def _situation(view: View) -> str:
    forecast = f" Forecast: {view.forecast}." if view.forecast else ""
    return f"{view.setting.name}, {view.setting.date_of(view.day)}.{forecast}"


def _how_to_order(view: View, dsus: list[Dsu]) -> str:
    needed = max(reserves_needed(len(dsu.live), view.setting.rules) for dsu in dsus)
    reserve = HOW_TO_RESERVE.format(counted(needed, "regiment")) if needed else ""
    return HOW_TO_ORDER + reserve


def _ways(view: View, dsu: Dsu) -> str:
    if barred := why_no_mob(view, dsu):
        return f"{barred.text}."
    labels = [view.setting.board.label[sector] for sector in legal_targets(view, dsu)]
    smo = " For an SMO, list its sectors in order." if smo_plots(view, dsu) else ""
    return f"It can go to {listing(labels, 'or') or 'no sector'}.{smo}"


def _strength(rsu: Rsu) -> str:
    arms = (arm for arm in ARMS if rsu.full.of(arm))
    return ", ".join(f"{rsu.now.of(arm)}/{rsu.full.of(arm)} {arm}" for arm in arms)


def _state(view: View, rsu: Rsu) -> str:
    rules = view.setting.rules
    states = (
        "shattered" if rsu.shattered else "",
        "fatigued" if rules.fatigue.is_fatigued(rsu.fatigue) else "",
        entrenchment(rsu.dug_in, rules),
    )
    return ", ".join(filter(None, states)) or "good order"
