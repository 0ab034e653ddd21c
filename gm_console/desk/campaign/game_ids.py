"""The ids that tactical games give the equipment, entered after the campaign was made (K13.1)."""

from collections.abc import Mapping

from msgspec.structs import replace
from sqlalchemy import select

from campaign.definition import Setting
from campaign.establishments import Equipment
from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, raise_any, refuse
from campaign.kernel.words import counted, fold, pick, shortened
from forms.design.equipment import GAME_ID
from gm_console.desk.campaign.game import OpenCampaign, reading, writing
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.log_entries import note
from gm_console.store.home import Home
from gm_console.store.schema import Revision
from gm_console.store.snapshots import decode

# A kind of revision, whose subject is the tactical game, and a kind of entry in the log.
GAME_IDS = "game ids"
_FIX = "Use up to 100 characters, with no = or ;"


def ids_entered(game: OpenCampaign) -> list[tuple[str, dict[str, str]]]:
    """Each time that the GM entered some, oldest first: the tactical game and the ids."""
    query = select(Revision.subject, Revision.payload).filter_by(game_id=game.row.id, kind=GAME_IDS)
    rows = game.session.execute(query.order_by(Revision.id))
    return [(tactical_game, decode(payload, dict[str, str])) for tactical_game, payload in rows]


def with_game_ids(
    game: OpenCampaign, setting: Setting | None = None, entries: int | None = None
) -> Setting:
    """The campaign file's ids, amended by all that the GM has entered since, or the first few."""
    setting, entered = setting or game.setting, ids_entered(game)[:entries]
    equipment = dict(setting.equipment)
    for tactical_game, given in entered:
        for kind in filter(equipment.__contains__, given):
            ids = equipment[kind].game_ids | {tactical_game: given[kind]}
            equipment[kind] = replace(equipment[kind], game_ids={k: v for k, v in ids.items() if v})
    return replace(setting, equipment=equipment) if entered else setting


def game_ids(home: Home, actor: Actor) -> tuple[list[Equipment], list[str]]:
    """All the equipment, and the tactical games for which any of it has an id."""
    with reading(home, actor, GM) as game:
        setting = with_game_ids(game)
    return list(setting.equipment.values()), _games(setting)


def set_game_ids(home: Home, actor: Actor, typed: str, given: Mapping[str, str]) -> list[str]:
    """`given` is by equipment, and an empty id takes one away. All are stored, or none."""
    with writing(home, actor, GM) as game:
        setting, typed = with_game_ids(game), " ".join(typed.split())
        if not GAME_ID.fullmatch(typed):
            raise refuse(f"“{shortened(typed)}” cannot be a game's name", fix=_FIX)
        # Templates ask for a game by its name, so one game must not gain two spellings.
        name = next((g for g in _games(setting) if fold(g) == fold(typed)), typed.lower())
        ids = {pick(k, setting.equipment, "equipment"): v.strip() for k, v in given.items()}
        raise_any(
            Fault(f"“{shortened(id_)}” cannot be an id", place=kind, fix=_FIX)
            for kind, id_ in ids.items()
            if id_ and not GAME_ID.fullmatch(id_)
        )
        changed = {k: v for k, v in ids.items() if v != setting.equipment[k].game_ids.get(name, "")}
        if not changed:
            return ["No id has changed."]
        game.revise(GAME_IDS, name, changed)
        return [note(game, GAME_IDS, f"Changed {counted(len(changed), 'id')} for {name}.")]


def _games(setting: Setting) -> list[str]:
    return sorted({name for kind in setting.equipment.values() for name in kind.game_ids})
