"""The papers that go out. Views are taken in a transaction, and drawn after it has ended."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from operator import itemgetter

from campaign.kernel.dice import fingerprint
from campaign.kernel.events import GM, PUBLIC
from campaign.kernel.refusal import Fault, refuse
from campaign.kernel.words import pick
from campaign.phases import ORDERS, OVER
from campaign.view import View
from forms.dice_file import write_dice_file
from gm_console.desk.campaign.game import OpenCampaign, reading
from gm_console.desk.campaign.history import History
from gm_console.desk.campaign.oac import directives
from gm_console.desk.campaign.setup_as_fought import setup_as_fought
from gm_console.desk.core.actors import ANYONE, COMMANDER, IN_THE_GAME, Actor, Missing
from gm_console.desk.core.dice_proof import keys_for, proofs_for
from gm_console.store.home import Home

FORM_ENDINGS = ("xlsx", "csv", "txt", "pdf")

# A path under the reports' folder, and what draws its content.
Paper = tuple[str, Callable[[], bytes]]


def order_form(home: Home, actor: Actor, subject: str, ending: str) -> bytes:
    """Today's form for a DSU or a side."""
    ending = pick(ending, FORM_ENDINGS, "kind of form")
    with reading(home, actor, *IN_THE_GAME) as game:
        subject, side = own_seat(game, subject)
        view = game.view(side)
    if view.phase != ORDERS:
        text = f"There is no order form now: the campaign is in the phase “{view.phase}”"
        raise refuse(text, "K2.1", fix="Ask for it once the day's orders are open")
    if (dsu := view.dsus.get(subject)) and not dsu.takes_orders:
        raise refuse(f"{dsu.id} takes no orders: it is {'dormant' if dsu.on_map else dsu.sector}")
    if ending == "pdf":
        from reports.order_sheet import order_sheet_pdf

        return order_sheet_pdf(view, subject)
    from forms.campaign_orders.blank import order_form as blank_form

    return blank_form(view, subject, ending)


def day_view(home: Home, actor: Actor, day: int | None = None, audience: str = "") -> View:
    """A past day as it closed, or today so far, with its events."""
    with reading(home, actor, *ANYONE) as game:
        return History(game).view_on(day or game.base.day, game.audience(audience), lift=True)


def days_so_far(home: Home, actor: Actor) -> range:
    with reading(home, actor, *ANYONE) as game:
        return range(game.setting.first_day, game.base.day + 1)


def all_days(home: Home, actor: Actor, audience: str = "") -> list[View]:
    with reading(home, actor, *ANYONE) as game:
        history, audience = History(game), game.audience(audience)
        return [history.view_on(day, audience, lift=True) for day in history.days]


def day_report(home: Home, actor: Actor, day: int, audience: str = "") -> bytes:
    with reading(home, actor, *ANYONE) as game:
        _, draw = _report(game, History(game).view_on(day, game.audience(audience)))
    return draw()


def result_sheet(home: Home, actor: Actor, sector: str, whose: str = "") -> bytes:
    """The sheet of an open battle: the GM's whole one, or one side's or one DSU's."""
    from forms import results

    with reading(home, actor, GM) as game:
        battle = game.inbox().battle(sector)
        force = next((f for f in battle.forces if f.dsu.casefold() == whose.casefold()), None)
        view = game.view(game.audience(force.side if force else whose))
    return results.result_sheet(view, battle.sector, [force.dsu] if force else ())


def handover(home: Home, actor: Actor, seat: str) -> bytes:
    """Two pages that put a new commander or OAC in the picture."""
    from reports.handover import handover_pdf

    with reading(home, actor, *IN_THE_GAME) as game:
        seat, side = own_seat(game, seat)
        history, standing = History(game), directives(game, side)
        days = [history.view_on(day, side) for day in history.days]
    words = [standing[to][1] for to in dict.fromkeys((side, seat)) if to in standing]
    return handover_pdf(days, seat, "\n".join(words))


def charts(home: Home, actor: Actor, audience: str = "") -> bytes:
    from reports.charts import charts_pdf

    return charts_pdf(all_days(home, actor, audience))


def campaign_history(home: Home, actor: Actor) -> bytes:
    from gm_console.desk.campaign.after_action import after_action_reports
    from reports.history import history_pdf

    days = all_days(home, actor)
    if not days[-1].sees_all:
        raise Missing(Fault("The history is opened when the campaign is over", "K10.4"))
    return history_pdf(days, after_action_reports(home, actor))


def report_files(home: Home, actor: Actor, day: int | None = None) -> list[Paper]:
    """Every audience's papers for one day, or for the last closed day and today so far."""
    with reading(home, actor, GM) as game:
        history = History(game)
        days = list(history.days[-2:] if day is None else [day])
        proofs = proofs_for(game, history, (GM, PUBLIC, *game.sides))
        papers: list[Paper] = [
            (f"{audience}/dice.json", partial(write_dice_file, proof))
            for audience, proof in proofs.items()
        ]
        for each in days:
            state, events = history.state_on(each), history.events_on(each)
            papers += _papers_of_day(game, [game.view(who, state, events) for who in proofs])
        if game.base.phase == OVER and game.base.day in days:
            papers.append((f"{PUBLIC}/history.pdf", partial(campaign_history, home, actor)))
    return papers


def own_seat(game: OpenCampaign, typed: str) -> tuple[str, str]:
    """A DSU or side that the actor may ask about, and its side."""
    actor = game.actor
    dsus = {d.id: d.side for d in game.base.dsus.values() if actor.audience in (GM, d.side)}
    sides = {s: s for s in game.setting.sides if actor.audience in (GM, s)}
    known = dsus if actor.role == COMMANDER else dsus | sides
    seat = pick(typed, known, "DSU or side")
    return seat, known[seat]


def file_name(*parts: object) -> str:
    """Parts joined into a name that is safe on any disk."""
    return "-".join(re.sub(r"[^\w]+", "-", str(part)).strip("-") for part in parts)


def _papers_of_day(game: OpenCampaign, views: list[View]) -> Iterator[Paper]:
    """A battle's papers come together, so that its ground is drawn once for all of them."""
    for view in views:
        name, draw = _report(game, view)
        yield f"{view.audience}/{name}", draw
    setups = [(sector, v) for v in views if v.audience != PUBLIC for sector in v.battles]
    for sector, view in sorted(setups, key=itemgetter(0)):
        yield (
            f"{view.audience}/day-{view.day:02}-setup-{sector}.pdf",
            partial(setup_paper, game.home, game.actor, view, sector),
        )


def setup_paper(home: Home, actor: Actor, view: View, sector: str) -> bytes:
    from reports.battle_setup import setup_pdf

    return setup_pdf(view, sector, setup_as_fought(home, actor, view, sector))


def _report(game: OpenCampaign, view: View) -> Paper:
    from reports.daily import daily_report

    kind = "bulletin" if view.audience == PUBLIC else "report"
    keys = keys_for(game, view.day, view.audience)
    promise = fingerprint(game.keyring.first) if view.day == game.setting.first_day else ""
    return f"day-{view.day:02}-{kind}.pdf", partial(daily_report, view, keys, promise)
