"""A full battle's rules in words. Both sides read them, so they tell nothing of either force."""

from collections.abc import Mapping
from fractions import Fraction

from campaign.battle import NIGHT
from campaign.kernel.words import counted, listing
from scenarios.europa.model.terms import SpecialRule
from scenarios.europa.titles.full_battle import figures as named
from scenarios.europa.titles.sector_battle.figures import WORKS
from scenarios.sector_battle.conversion import Conversion
from scenarios.sector_battle.full.tables import tables
from scenarios.sector_battle.special_rules import weather_rule
from scenarios.setup import Setup


def note(setup: Setup) -> str:
    wins = min(band.least or 0 for band in setup.thresholds if "victory" in band.outcome)
    return (
        f"The {setup.attacker.name} side attacks {setup.sector.label} by {setup.time}. It takes "
        f"the sector with {wins} net points. Each starred objective that it holds at the end is "
        f"worth {setup.objective_points}, and losses count for and against it."
    )


def special_rules(
    setup: Setup, turns: int, figures: Mapping[str, int], conversion: Conversion
) -> tuple[SpecialRule, ...]:
    table = tables()
    leave, slip = table.charts.movement.leave_zoc
    improved, trenches = (Fraction(figures[works], 100) for works in WORKS)
    surprise = (
        f" In its first {counted(figures[named.SURPRISE_TURNS], 'turn')} the attacker has "
        f"{figures[named.SURPRISE]:+} for surprise by night."
    )
    texts = (
        f"The {setup.defender.name} side sets up first, each regiment in the FORW or REAR zone "
        f"that its orders gave. The {setup.attacker.name} side enters from the "
        f"{listing(setup.zones.entries)} and moves first. Each side has {counted(turns, 'turn')}, "
        "and in a turn it moves, fires and attacks in any order.",
        "A counter is a company or a battery. Its figures are attack, defence and MPs, or strength "
        "and MPs. They follow from its equipment and SPs, its morale after fatigue, and its "
        "supply. An order may name a whole battalion.",
        f"Two counters may share a hex. A road or track costs {figures[named.ROAD]} MP a hex. "
        f"Leaving a hex beside any enemy but artillery costs {leave} MP more, or {slip} to step "
        "straight into another such hex. Those who cannot reach the hex that they are sent to go "
        "as near as they can. A counter halts beside an enemy that it had not seen. Tank riders "
        f"have {table.motorized} MPs in a turn that they begin beside tanks. "
        + weather_rule(setup, conversion),
        f"A counter sees {counted(figures[named.SIGHT], 'hex', 'hexes')} over open ground"
        f"{', and one more for each level of its hill' * (figures[named.SIGHT] > 2)}. Woods, "
        "houses and higher ground block its view, and woods and houses hide those in them until it "
        "is next to them. An enemy counter shows its figures at full strength, so the odds shown "
        "are an estimate.",
        "Each counter may attack once in a turn, and cannot move afterwards. The die has -1 "
        "against higher ground, and +1 for attacking from three hexes. Attackers who are half "
        "tanks have +1 in the open, and -1 against tanks or anti-tank guns. A counter in a river "
        "fights at half strength, and so does a disrupted one until the end of its next turn. A "
        "retreat next to an enemy costs "
        f"{figures[named.CUT_OFF]}% more, unless it is to a friend. A counter with no retreat "
        "surrenders." + surprise * (setup.time == NIGHT),
        "A battery that has not moved may fire once in its turn, within its range, on a hex that "
        "a friend sees. It either joins an attack, one battery for each attacking company, or "
        f"shells on its own, which disrupts if it takes {figures[named.PINNING_LOSS]}% of the "
        "target. Cover, positions and armour all lessen that. In the enemy's turn it adds half "
        "its strength to one defence. Each of these uses a round.",
        "No aircraft fly at night."
        if setup.time == NIGHT
        else "A side may call each of its air strikes once, on any enemy that it sees. A hit "
        f"disrupts the counters there and takes {figures[named.STRIKE_LOSS]}% of their SPs.",
        f"A dug-in counter defends at × {improved} in improved positions, or × {trenches} in "
        "trenches, until it moves. A fort or wire takes 1 from the attacker's die. A minefield "
        f"halts an enemy, who loses {figures[named.MINE_LOSS]}%. Fieldworks are secret until an "
        "enemy comes next to them.",
        "The SPs that counters lose are lost in the campaign. One that is down to "
        f"{figures[named.BREAKS_AT]}% leaves the field. At the end the attacker scores "
        f"{setup.objective_points} points for each objective that it was the last to enter, and "
        f"each side {figures[named.LOSS_POINTS] / 100:g} for each per cent of its enemy's worth "
        "that was destroyed. A side with no counter left has a major loss.",
        "Where a side has two commanders, each moves their own division. The turn passes when "
        "both have ended it.",
    )
    return tuple(SpecialRule(f"F{number}", text) for number, text in enumerate(texts, 1))
