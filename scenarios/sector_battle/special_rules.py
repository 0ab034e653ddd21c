"""A battle's special rules in words. Both sides read them, so they tell nothing of either force."""

from collections.abc import Iterator
from fractions import Fraction

from campaign.battle import NIGHT
from campaign.kernel.words import counted, listing
from campaign.tables import Rules
from scenarios.europa.model.terms import GuideStep, SpecialRule
from scenarios.sector_battle.conversion import Conversion
from scenarios.sector_battle.worth import is_dim
from scenarios.setup import Setup

GUIDE = (
    GuideStep(
        "Your counters stand in their zones already. To shift one, click it and then a marked hex. "
        "End the set-up when you are content.",
        phase="set-up",
    ),
    GuideStep(
        "Click a counter, then a marked hex. An objective scores for its holder at the end.",
        phase="movement",
    ),
    GuideStep(
        "Click an enemy that is next to your counters. You see the odds before you attack.",
        phase="combat",
    ),
)


def special_rules(setup: Setup, rules: Rules, conversion: Conversion) -> tuple[SpecialRule, ...]:
    texts = (
        _course(setup),
        _counters(conversion),
        _condition(rules, conversion),
        _positions(rules, conversion),
        weather_rule(setup, conversion),
        _night(setup, conversion),
        _air(setup, conversion),
        _losses(conversion),
    )
    return tuple(SpecialRule(f"B{number}", text) for number, text in enumerate(texts, 1))


def _course(setup: Setup) -> str:
    return (
        f"The {setup.defender.name} side defends and sets up first, each counter in the FORW or "
        f"REAR zone that its orders gave. The middle objective is in both. The "
        f"{setup.attacker.name} side enters from the {listing(setup.zones.entries)} and moves "
        "first. A turn is movement, then combat. All movement is ordinary, and no supply is "
        "traced. Eliminating every enemy counter wins a major victory at the end of that turn."
    )


def _counters(conversion: Conversion) -> str:
    worth = conversion.worth
    return (
        f"Strengths share out {conversion.counters.points} points by what each regiment is worth: "
        f"{worth.infantry} for an infantry SP, {worth.armour} for armour and {worth.guns} for "
        "guns. Every counter has a ZOC and needs no support. Its first loss, even by AE or DE, "
        "reduces it to a cadre of half its strength, and a second eliminates it. A retreat into an "
        "enemy ZOC is a loss too, unless a friend stands there."
    )


def _condition(rules: Rules, conversion: Conversion) -> str:
    worth, usual = conversion.worth, rules.units.morale
    return (
        f"Fatigue and supply are already in the strengths. Each point of morale over or under "
        f"{usual}, after fatigue, adds or takes {worth.morale / usual:.3g}%. A shattered regiment "
        f"counts {worth.shattered}%, and a DSU that is out of supply {worth.out_of_supply}%."
    )


def _positions(rules: Rules, conversion: Conversion) -> str:
    table, days = conversion.battle, rules.digging
    return (
        "A defender that has dug in makes a fort of the hex where it sets up. In a fort it defends "
        f"at × {Fraction(table.improved_positions, 100)} with improved positions "
        f"({counted(days.improved, 'day')} of digging), or × {Fraction(table.trenches, 100)} with "
        f"trenches ({counted(days.trenches, 'day')}). A fort is gone once the enemy takes it."
    )


def weather_rule(setup: Setup, conversion: Conversion) -> str:
    def effects() -> Iterator[str]:
        weather = conversion.charts.weather[conversion.weather_of(setup.ground)]
        gaits = (("other", "on foot"), ("motor", "for vehicles"))
        if costs := [f"{weather.mp[g]} MP more {who}" for g, who in gaits if weather.mp.get(g)]:
            yield f"a hex off the roads costs {listing(costs)}"
        if weather.die:
            yield f"attacks have {weather.die:+} on the die"
        if weather.poor:
            yield "armour gives no bonus"
        if weather.freezing:
            yield "rivers are frozen"
        if is_dim(setup.visibility, conversion):
            yield f"armour and guns were counted at {conversion.worth.poor_sight}%"

    return (
        f"The weather is {setup.conditions} ({setup.ground}), with visibility {setup.visibility}. "
        f"So {'; '.join(effects()) or 'it changes nothing'}."
    )


def _night(setup: Setup, conversion: Conversion) -> str:
    table = conversion.battle
    if setup.time != NIGHT:
        return f"By day each side has {counted(len(table.day), 'turn')}."
    return (
        f"By night each side has {counted(len(table.night), 'turn')}. In its first, the attacker "
        f"has {table.night_surprise:+} on the combat die for surprise."
    )


def _air(setup: Setup, conversion: Conversion) -> str:
    if setup.time == NIGHT:
        return "No aircraft fly at night."
    murk = conversion.air.poor_sight if is_dim(setup.visibility, conversion) else 0
    return (
        "A side may call each of its air strikes once, in any of its combat phases, on any enemy "
        "hex. A hit disrupts the counters there until the end of their next turn: they fight at "
        "half strength. Each side is told only its own strikes, and the "
        f"die that each needs{f', which is {murk} more in this visibility' if murk else ''}."
    )


def _losses(conversion: Conversion) -> str:
    table = conversion.losses
    return (
        f"In the campaign, the troops behind a counter lose {table.present}% of their SPs, and "
        f"{table.combat}% more for each combat or air hit. They lose {table.reduced}% more if it "
        f"ends reduced, or {table.eliminated}% if it is eliminated. Beyond odds of "
        f"{table.rout_odds}:1 the weaker side's losses grow, and the stronger side's shrink."
    )
