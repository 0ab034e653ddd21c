"""The papers that go out. Views are taken in a transaction, and drawn after it has ended."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from campaign.kernel.events import GM, PUBLIC
from campaign.kernel.refusal import Fault, refuse
from campaign.kernel.words import pick
from campaign.phases import ORDERS, OVER
from campaign.view import View
from forms.dice_file import write_dice_file
from gm_console.desk.actors import ANYONE, COMMANDER, IN_THE_GAME, Actor, Missing
from gm_console.desk.assignments import directives
from gm_console.desk.audit import keys_for, proofs_for
from gm_console.desk.history import History
from gm_console.desk.sitting import Sitting, reading
from gm_console.store.home import Home

FORM_ENDINGS = ("xlsx", "csv", "txt", "pdf")

# A path under the reports' folder, and what draws its content.
Paper = tuple[str, Callable[[], bytes]]


def order_form(home: Home, actor: Actor, subject: str, ending: str) -> bytes:
    """Today's form for a DSU or a side."""
    ending = pick(ending, FORM_ENDINGS, "kind of form")
    with reading(home, actor, *IN_THE_GAME) as sitting:
        subject, side = own_seat(sitting, subject)
        view = sitting.view(side)
    if view.phase != ORDERS:
        text = f"There is no order form now: the campaign is in the phase “{view.phase}”"
        raise refuse(text, "K2.1", fix="Ask for it once the day's orders are open")
    if (dsu := view.dsus.get(subject)) and not dsu.takes_orders:
        raise refuse(f"{dsu.id} takes no orders: it is {'dormant' if dsu.on_map else dsu.sector}")
    if ending == "pdf":
        from reports.order_sheet import order_sheet_pdf

        return order_sheet_pdf(view, subject)
    from forms.orders.blank import order_form as blank_form

    return blank_form(view, subject, ending)


def day_view(home: Home, actor: Actor, day: int | None = None, audience: str = "") -> View:
    """A past day as it closed, or today so far, with its events."""
    with reading(home, actor, *ANYONE) as sitting:
        return History(sitting).view_on(
            day or sitting.base.day, sitting.audience(audience), lift=True
        )


def days_so_far(home: Home, actor: Actor) -> range:
    with reading(home, actor, *ANYONE) as sitting:
        return range(sitting.setting.first_day, sitting.base.day + 1)


def all_days(home: Home, actor: Actor, audience: str = "") -> list[View]:
    with reading(home, actor, *ANYONE) as sitting:
        history, audience = History(sitting), sitting.audience(audience)
        return [history.view_on(day, audience, lift=True) for day in history.days]


def day_report(home: Home, actor: Actor, day: int, audience: str = "") -> bytes:
    with reading(home, actor, *ANYONE) as sitting:
        _, draw = _report(sitting, History(sitting).view_on(day, sitting.audience(audience)))
    return draw()


def result_sheet(home: Home, actor: Actor, sector: str, side: str = "") -> bytes:
    """The sheet of an open battle: the GM's whole one, or one side's."""
    from forms import results

    with reading(home, actor, GM) as sitting:
        view, battle = sitting.view(sitting.audience(side)), sitting.inbox().battle(sector)
    return results.result_sheet(view, battle.sector)


def handover(home: Home, actor: Actor, seat: str) -> bytes:
    """Two pages that put a new commander or OAC in the picture."""
    from reports.handover import handover_pdf

    with reading(home, actor, *IN_THE_GAME) as sitting:
        seat, side = own_seat(sitting, seat)
        history, standing = History(sitting), directives(sitting, side)
        days = [history.view_on(day, side) for day in history.days]
    words = [standing[to][1] for to in dict.fromkeys((side, seat)) if to in standing]
    return handover_pdf(days, seat, "\n".join(words))


def charts(home: Home, actor: Actor, audience: str = "") -> bytes:
    from reports.charts import charts_pdf

    return charts_pdf(all_days(home, actor, audience))


def campaign_history(home: Home, actor: Actor) -> bytes:
    from reports.history import history_pdf

    days = all_days(home, actor)
    if not days[-1].sees_all:
        raise Missing(Fault("The history is opened when the campaign is over", "K10.4"))
    return history_pdf(days)


def report_files(home: Home, actor: Actor, day: int | None = None) -> list[Paper]:
    """Every audience's papers for one day, or for the last closed day and today so far."""
    with reading(home, actor, GM) as sitting:
        history = History(sitting)
        days = list(history.days[-2:] if day is None else [day])
        states = {day: (history.state_on(day), history.events_on(day)) for day in days}
        papers: list[Paper] = []
        for audience, proof in proofs_for(sitting, history, (GM, PUBLIC, *sitting.sides)).items():
            own: list[Paper] = [("dice.json", partial(write_dice_file, proof))]
            for state, events in states.values():
                own += _papers_of_day(sitting, sitting.view(audience, state, events))
            papers += ((f"{audience}/{name}", draw) for name, draw in own)
        if sitting.base.phase == OVER and sitting.base.day in days:
            papers.append((f"{PUBLIC}/history.pdf", partial(campaign_history, home, actor)))
    return papers


def own_seat(sitting: Sitting, typed: str) -> tuple[str, str]:
    """A DSU or side that the actor may ask about, and its side."""
    actor = sitting.actor
    dsus = {d.id: d.side for d in sitting.base.dsus.values() if actor.audience in (GM, d.side)}
    sides = {s: s for s in sitting.setting.sides if actor.audience in (GM, s)}
    known = dsus if actor.role == COMMANDER else dsus | sides
    seat = pick(typed, known, "DSU or side")
    return seat, known[seat]


def file_name(*parts: object) -> str:
    """Parts joined into a name that is safe on any disk."""
    return "-".join(re.sub(r"[^\w]+", "-", str(part)).strip("-") for part in parts)


def _papers_of_day(sitting: Sitting, view: View) -> Iterator[Paper]:
    from reports.battle_setup import setup_pdf

    yield _report(sitting, view)
    for sector in view.battles if view.audience != PUBLIC else ():
        yield f"day-{view.day:02}-setup-{sector}.pdf", partial(setup_pdf, view, sector)


def _report(sitting: Sitting, view: View) -> Paper:
    from reports.daily import daily_report

    kind = "bulletin" if view.audience == PUBLIC else "report"
    keys = keys_for(sitting, view.day, view.audience)
    return f"day-{view.day:02}-{kind}.pdf", partial(daily_report, view, keys)
