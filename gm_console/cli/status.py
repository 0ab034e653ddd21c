"""`status`: where the day stands."""

import click

from campaign.board import column_letters, sector_id
from campaign.kernel.events import GM, PUBLIC
from campaign.kernel.words import counted, listing
from campaign.phases import MUSTER, ORDERS
from campaign.units import Dsu
from campaign.view import BattleView, View
from gm_console.cli.context import Context, json_option, with_context
from gm_console.cli.guidance import what_next
from gm_console.cli.output import heading, next_step, print_json, say, table
from gm_console.desk.campaign import status as desk

_WIDEST_MAP = 40


@click.command()
@json_option
@click.option("--as", "audience", default="", metavar="SIDE|public", help="Only what they know.")
@with_context
def status(context: Context, as_json: bool, audience: str) -> None:
    """Show where the day stands and who is awaited.

    \b
    konrad status
    konrad status --as axis
    """
    if as_json:
        from gm_console.desk.views.day_record import status_record

        print_json(status_record(*context.desk, audience))
        return
    now = desk.status(*context.desk, audience)
    view = now.view
    _headlines(now)
    draw_map(view)
    for side in view.setting.sides.values():
        if dsus := view.dsus_of(side.id):
            oac = view.seats.get(side.id)
            absent = "the computer" if side.id in now.computer_seats else "nobody"
            heading(f"{side.name} (OAC: {oac.name if oac else absent})")
            rows = (_dsu_row(now, dsu) for dsu in dsus)
            table(("DSU", "Sector", "Commander", "SP", "Orders", "State"), rows)
    if view.contacts:
        heading("Enemy in sight")
        for sector, contact in view.contacts.items():
            names = f" ({listing(contact.names)})" if contact.names else ""
            say(f"  {view.setting.board.label[sector]}: {counted(contact.count, 'DSU')}{names}")
    if view.battles:
        heading("Battles")
        rows = (_battle_row(view, battle) for battle in view.battles.values())
        table(("Sector", "Time", "Attacker", "Defender", "Conditions", "Result"), rows)
        from gm_console.desk.sector_battles.pace import paces

        for sector, pace in paces(*context.desk).items() if view.audience != PUBLIC else ():
            text = f"  {sector}{' has stalled' * bool(pace.lapses)}: {pace}."
            say(text, colour="yellow" if pace.lapses else None)
    if now.later:
        heading("Orders for later days")
        for dsu, plans in now.later.items():
            for plan in plans:
                say(f"  {dsu}, day {plan.day}: {plan.orders}")
                say(*([f"    {plan.warning}"] if plan.misfit else []), colour="yellow")
    if now.to_read:
        heading("Read before going on")
        for name, item in now.to_read.items():
            say(*(f"  {name} wrote: {words}" for words in item.words), colour="yellow")
            if asked := item.question:
                say(
                    *(f"  {name} is asked: {q.text}." for q in asked.draft.questions),
                    colour="yellow",
                )
                say(f"    `konrad confirm {name}` accepts the best reading: {asked.orders}.")
        say("  `konrad noted DSU` ticks them as read.")
    if now.misfits or now.left_to_amend or now.empty_seats or now.mail_troubles:
        heading("To see to")
        say(*(f"  {trouble}" for trouble in now.mail_troubles), colour="yellow")
        say(*(f"  {misfit}" for misfit in now.misfits), colour="yellow")
        say(*(f"  Left to amend ({n}). {text}" for n, text in now.left_to_amend), colour="yellow")
        if now.left_to_amend:
            say("  `konrad amended NUMBER` ticks off one that needs no change.")
        if now.empty_seats:
            say(f"  Seats that want a player: {listing(now.empty_seats)}.")
    if view.audience == GM:
        next_step(what_next(now))


def draw_map(view: View) -> None:
    """Each sector's owner, with a star for each DSU known to be there and ! for an open battle."""
    setting, board = view.setting, view.setting.board
    stars = {sector: "*" * contact.count for sector, contact in view.contacts.items()}
    for dsu in view.dsus.values():
        stars[dsu.sector] = stars.get(dsu.sector, "") + "*"
    stars |= {sector: "!" for sector, battle in view.battles.items() if not battle.settled}
    columns, rows = range(board.columns), range(board.rows)
    if board.columns > _WIDEST_MAP:
        from reports.maps.viewport import page_window

        window = page_window(view)
        columns, rows = window.columns, window.rows
        say("", f"Sectors {window}, of a map of {board.columns} x {board.rows}:")
    say("", "    " + "".join(f"{column_letters(column):4}" for column in columns))
    for row in rows:
        sectors = (sector_id(column, row) for column in columns)
        cells = (
            setting.sides[view.owners[sector]].mark + stars.get(sector, "")[:2]
            if sector in view.owners
            else "."
            for sector in sectors
        )
        say(f"{row + 1:>3} " + "".join(f"{cell:4}" for cell in cells).rstrip())
    marks = ", ".join(f"{side.mark} {side.name}" for side in setting.sides.values())
    say(f"    {marks}; * a DSU, ! a battle")


def _headlines(now: desk.Status) -> None:
    view, setting = now.view, now.view.setting
    step = f" (step {now.step})" if now.step else ""
    day = f"day {view.day} of {setting.last_day}, {setting.date_of(view.day)}"
    say(f"{setting.name}: {day}. Phase: {view.phase}{step}", bold=True)
    if view.phase != MUSTER:
        air = ", ".join(
            f"{setting.sides[side].name} {strikes} ({view.strikes_assigned(side)} assigned)"
            for side, strikes in view.air.items()
        )
        say(f"Forecast: {view.forecast}." + (f" Air strikes: {air}." if air else ""))
    points = ", ".join(f"{setting.sides[side].name} {total}" for side, total in view.points.items())
    say(f"Objective points: {points}.")
    say(*view.deadlines(), bold=True)
    if view.ending:
        side = setting.sides.get(view.ending.winner)
        say(
            f"{f'The {side.name} side won' if side else 'A draw'}: {view.ending.reason}.", bold=True
        )


def _dsu_row(now: desk.Status, dsu: Dsu) -> tuple[object, ...]:
    view, orders = now.view, dsu.orders
    player = view.seats.get(dsu.id)
    commander = player.name if player else "the computer" * (dsu.id in now.computer_seats)
    if missed := now.missed.get(dsu.id):
        commander += f" (missed {counted(missed, 'day')})"
    if not dsu.on_map:
        due = f"due day {dsu.arrives} in {dsu.entry}" if dsu.live else ""
        return dsu.id, dsu.sector, commander, "", "", due
    if orders is None:
        given = "AWAITED" if dsu.id in now.awaited_orders else "none" * (view.phase == ORDERS)
    elif orders.plot:
        given = (
            f"{'SMO' if orders.smo else 'night' if orders.night else 'MOB'} {' '.join(orders.plot)}"
        )
    else:
        given = "standing" if orders.standing else "holds"
    is_fatigued = view.setting.rules.fatigue.is_fatigued
    marks = [
        *(word for word in ("dormant", "fortified", "isolated") if getattr(dsu, word)),
        *(() if dsu.supplied else ("out of supply",)),
        *(f"{rsu.id} shattered" for rsu in dsu.live if rsu.shattered),
        *(f"{rsu.id} fatigued" for rsu in dsu.live if is_fatigued(rsu.fatigue)),
        *((counted(dsu.strikes, "strike"),) if dsu.strikes else ()),
        *(f"+{unit.id}" for unit in view.attachments.values() if unit.dsu == dsu.id),
    ]
    strength = sum(rsu.now.combat for rsu in dsu.live)
    return (
        dsu.id,
        view.setting.board.label[dsu.sector],
        commander,
        strength,
        given,
        ", ".join(marks),
    )


def _battle_row(view: View, battle: BattleView) -> tuple[str, ...]:
    setting = view.setting
    attacker, defender = (
        listing(force.dsu for force in battle.forces_of(side)) or setting.sides[side].name
        for side in (battle.attacker, battle.defender)
    )
    result = (battle.outcome or "AWAITED") + ("" if battle.played else ", not played out")
    return (
        setting.board.label[battle.sector],
        battle.time,
        attacker,
        defender,
        battle.conditions,
        result,
    )
