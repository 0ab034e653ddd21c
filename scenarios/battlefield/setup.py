"""A battle's set-up on its battlefield (K7.5, K14.3)."""

from msgspec import Struct
from msgspec.structs import asdict, replace

from campaign.tables import BattleRules
from campaign.view import View
from scenarios.battlefield.field import Field, Site
from scenarios.battlefield.generate import generate
from scenarios.battlefield.objectives import choose_objectives, zones_on
from scenarios.setup import Setup, battle_setup


class Terms(Struct, frozen=True, omit_defaults=True):
    """What the GM has set for one battle. None leaves the campaign's figure."""

    turns: int | None = None
    major_victory: int | None = None
    minor_victory: int | None = None
    minor_loss: int | None = None
    major_loss: int | None = None

    def over(self, table: BattleRules) -> BattleRules:
        given = {key: value for key, value in asdict(self).items() if value is not None}
        if turns := given.pop("turns", None):
            given |= {"day_turns": turns, "night_turns": turns}
        return replace(table, **given)


class FieldSetup(Setup, frozen=True):
    """`sites` are the objectives. The `field` has only the fieldworks that the view may know.

    A hex game is fought `in_browser`, and a short one is not `on_field`.
    """

    field: Field
    sites: tuple[Site, ...]
    in_browser: bool = False
    on_field: bool = True


def field_setup(
    view: View, sector: str, field: Field | None = None, terms: Terms | None = None
) -> FieldSetup:
    """With no `field`, the battle is on the ground as the campaign's map gives it."""
    table = (terms or Terms()).over(view.setting.rules.battle)
    setup = battle_setup(view, sector, table)
    field = field or generate(view.setting, sector)
    zones = zones_on(field, table.no_mans_land, setup.zones.entries)
    sites = choose_objectives(field, zones, table.objectives)
    return FieldSetup(
        **asdict(replace(setup, zones=zones, objectives=len(sites))),
        field=field if view.sees_all else field.known_to([view.audience]),
        sites=sites,
    )
