"""Rule 26B2: only the surprise turn's landings need no turn of waiting."""

from fractions import Fraction

from campaign.kernel.words import listing
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import last_chances
from scenarios.europa.rules.voyages import Voyage, points_left
from scenarios.europa.titles.weseruebung.amendment import WESERUEBUNG


@WESERUEBUNG.replaces(last_chances)
def surprise_landings(usual: Usual[[str], list[str]], game: Game, phase: str) -> list[str]:
    found, plans = usual(game, phase), game.state.plans
    if game.turn.special != "surprise":
        return found
    if phase == "initial" and not plans:
        return [*found, "No landing is planned, so the surprise landings are lost for good."]
    if (
        phase == "movement"
        and plans
        and any(points_left(game, Voyage("", "", Fraction(0))).values())
    ):
        beaches = listing(sorted({game.label(plan.hex) for plan in plans.values()}))
        return [*found, f"You have not landed at {beaches}, and the surprise ends with this turn."]
    return found
