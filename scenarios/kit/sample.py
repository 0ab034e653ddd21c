"""A made-up battle between a campaign's own units, to try a template on."""

from msgspec.structs import replace

from campaign.battle import DAY, Fighter, Force
from campaign.units import FORW, REAR, Dsu
from campaign.view import BattleView, Player, View
from scenarios.zones import WEST


def sample_view(view: View) -> tuple[View, str]:
    """The GM's view with just that battle in it, and its sector."""
    setting, attacker, defender = view.setting, *view.setting.sides
    sector = max(view.owners, key=lambda sector: view.owners[sector] == defender)
    forecast = setting.rules.weather[0]
    weather = forecast.conditions[0]
    firsts = (dsu for side in setting.sides for dsu in view.dsus_of(side)[:1])
    battle = BattleView(
        day=max(view.day, setting.first_day),
        sector=sector,
        time=DAY,
        attacker=attacker,
        defender=defender,
        conditions=weather.name,
        ground=weather.ground,
        visibility=weather.visibility,
        settled=False,
        forces=tuple(_force(dsu, dsu.side == attacker) for dsu in firsts),
        strikes={attacker: (setting.rules.aircraft[0].name,), defender: ()},
        edges=(WEST,),
        players={side: (Player("Sample Player"),) for side in setting.sides},
    )
    return replace(view, forecast=forecast.name, battles={sector: battle}), sector


def _force(dsu: Dsu, attacks: bool) -> Force:
    fighters = tuple(
        Fighter(
            *(rsu.id, rsu.name, rsu.now, rsu.type, rsu.base_morale),
            posture="" if attacks else (FORW, REAR)[index % 2],
            platoons=rsu.platoons,
        )
        for index, rsu in enumerate(dsu.rsus)
    )
    return Force(dsu.id, dsu.name, dsu.side, fighters, (), (), True, edge=WEST if attacks else "")
