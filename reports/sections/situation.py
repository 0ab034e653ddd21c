"""Tables of the state of the field: battles, the enemy in sight and objectives."""

from campaign.battle import NIGHT
from campaign.kernel.words import counted, listing
from campaign.supply import joined_to_supply
from campaign.view import BattleView, View
from reports.paper.document import Document
from reports.paper.table import Column, Table
from reports.plain_text import capitalised, unbroken

_BATTLE_COLUMNS = (
    Column("Sector", 19),
    Column("Attacker", 21),
    Column("Defender", 21),
    Column("Conditions", 23),
    Column("Result", 19),
)
_CONTACT_COLUMNS = (Column("Sector", 25), Column("Enemy seen", 20), Column("Recognised", 55))
_OBJECTIVE_COLUMNS = (
    Column("Side", 15),
    Column("Points", 7, "end"),
    Column("Holds", 63),
    Column("Sudden death", 15),
)


def write_battles(document: Document, view: View) -> None:
    if not view.battles:
        return
    board = view.setting.board
    battles = sorted(view.battles.values(), key=lambda b: (b.time == NIGHT, board.rank[b.sector]))
    document.heading("Battles")
    Table(document, _BATTLE_COLUMNS).write(
        (
            board.label[battle.sector],
            _combatant(view, battle, battle.attacker),
            _combatant(view, battle, battle.defender),
            f"{capitalised(battle.time)}, {battle.conditions}, visibility {battle.visibility}",
            result_in_words(view, battle),
        )
        for battle in battles
    )


def result_in_words(view: View, battle: BattleView) -> str:
    """In the words of the reader's side, or else of the attacker."""
    if not battle.outcome:
        return "Awaited"
    sides = view.setting.sides
    side = view.audience if view.audience in sides else battle.attacker
    outcome = battle.outcome_for(side, battle.outcome)
    is_even = outcome == battle.outcome_for(view.setting.enemy(side), battle.outcome)
    remarks = (
        capitalised(outcome) if is_even else f"{sides[side].name} {outcome}",
        "by forfeit" if battle.forfeit else "" if battle.played else "not played out",
        "" if battle.settled else "not yet settled",
    )
    return ", ".join(filter(None, remarks))


def write_contacts(document: Document, view: View) -> None:
    document.heading("Enemy contacts")
    if not view.contacts:
        document.paragraph("No enemy DSU is in sight.")
        return
    label = view.setting.board.label
    Table(document, _CONTACT_COLUMNS).write(
        (label[sector], counted(contact.count, "DSU"), listing(contact.names))
        for sector, contact in view.contacts.items()
    )


def write_objectives(document: Document, view: View) -> None:
    setting = view.setting
    prizes = [sector for sector in setting.board.sectors.values() if sector.points]
    if not prizes and not any(side.sudden_death for side in setting.sides.values()):
        return
    rows, points = [], view.points
    for side in setting.sides.values():
        joined = joined_to_supply(setting, view.owners, side.id)
        held = (
            f"{sector.label} ({sector.points}{'' if sector.id in joined else ', but cut off'})"
            for sector in prizes
            if view.owners[sector.id] == side.id
        )
        goals = listing((setting.board.label[sector] for sector in side.sudden_death), "or")
        rows.append(
            (side.name, points[side.id], ", ".join(map(unbroken, held)) or "Nothing", goals)
        )
    document.heading("Objectives")
    Table(document, _OBJECTIVE_COLUMNS).write(rows)


def _combatant(view: View, battle: BattleView, side: str) -> str:
    name = view.setting.sides[side].name
    dsus = listing(force.dsu for force in battle.forces_of(side))
    return f"{name}: {dsus}" if dsus else name
