"""An OAC hands a battle to another player of the side (K12.2)."""

from campaign.kernel.events import GM
from campaign.kernel.refusal import refuse
from campaign.kernel.words import fold, listing, pick, shortened
from gm_console.desk.campaign.battle_players import commander_of
from gm_console.desk.campaign.game import writing
from gm_console.desk.campaign.reserves import make_offer
from gm_console.desk.campaign.results import name_stand_in
from gm_console.desk.campaign.returns import has_played
from gm_console.desk.campaign.volunteers import volunteers
from gm_console.desk.core.actors import OAC, Actor
from gm_console.desk.core.confirmation import confirm
from gm_console.desk.core.log_entries import SEATS, note
from gm_console.store.home import Home


def hand_battle(
    home: Home, actor: Actor, sector: str, dsu: str, player: str, day: int | None = None
) -> list[str]:
    """Gives a DSU's part in a battle, with its points, to a willing player or an approved reserve.

    Any other player of the side is asked first. With no `player` it goes back to its commander.
    With no `sector` it is the DSU's open battle.
    """
    with writing(home, actor, GM, OAC) as game:
        game.expect_day(day)
        battles = [game.inbox().battle(sector)] if sector else game.state.open_battles()
        own = {
            force.dsu: (battle, force)
            for battle in battles
            for force in battle.forces
            if actor.audience in (GM, force.side) and force.fighters
        }
        which = "this battle" if sector else "an open battle"
        battle, force = own[pick(dsu, own, f"DSU that fights in {which}")]
        dsu, sector = force.dsu, battle.sector
        if has_played(game, battle, dsu):
            text = f"The battle at {sector} has been played"
            raise refuse(text, "K12.2", fix="The GM can put right who played it")
        side = {fold(each.name): each for each in volunteers(game) if each.side == force.side}
        if not (chosen := side.get(fold(player))) and player:
            text = f"“{shortened(player)}” neither plays for that side nor is its approved reserve"
            names = listing((each.name for each in side.values()), "or")
            raise refuse(text, "K12.2", fix=f"Name {names}" if names else "Approve a reserve")
        commander, holder = game.seats.get(dsu, ""), commander_of(game, battle, force)
        name = chosen.name if chosen else commander
        if name == holder:
            return [f"{name or 'Nobody'} plays {dsu} at {sector} already."]
        if chosen and not (chosen.willing or name in (commander, actor.name)):
            make_offer(game, game.holders[chosen.seat].person, dsu, sector)
            return [f"{name} is asked to play {dsu} at {sector}, and has it on accepting."]
        if holder and name != commander:
            effect = f"{name} plays {dsu} at {sector} in place of {holder}, and gets its points."
            confirm(actor, "Hand the battle over", [effect])
        told = name_stand_in(game, sector, dsu, "" if name == commander else name)
        return [note(game, SEATS, told, sector)]
