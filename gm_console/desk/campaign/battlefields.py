"""Each sector's battlefield: stored when it is first used, and repainted by the GM (K14)."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from msgspec.structs import asdict, replace
from sqlalchemy import func, select

from campaign.battle import Battle
from campaign.definition import Setting
from campaign.kernel.events import GM
from campaign.kernel.refusal import refuse
from campaign.kernel.words import counted, listing, pick, shortened
from campaign.view import View
from gm_console.desk.campaign.battle_games import fight_of, has_begun, set_aside, size_made
from gm_console.desk.campaign.battle_method import way_of
from gm_console.desk.campaign.game import OpenCampaign, reading, writing
from gm_console.desk.core.actors import ANYONE, Actor
from gm_console.desk.core.log_entries import note
from gm_console.desk.core.settings import REPORTED
from gm_console.desk.core.submissions import FIGHT_REPORT, counting, newest_for
from gm_console.store.home import Home
from gm_console.store.locks import lock_game
from gm_console.store.schema import Battlefield, Game
from gm_console.store.snapshots import decode, encode
from scenarios.battle_sizes import FULL
from scenarios.battlefield import painting
from scenarios.battlefield.field import Field
from scenarios.battlefield.generate import generate
from scenarios.battlefield.objectives import defended
from scenarios.battlefield.setup import FieldSetup, Terms, field_setup

# A kind of revision, and a kind of entry in the log.
TERMS, BATTLEFIELD = "terms", "battlefield"
_MOST_TURNS, _MOST_POINTS = 999, 1_000_000
_SEND_AGAIN = "The battle's set-up and kit have changed: tell whoever already has them."


def battlefield(home: Home, actor: Actor, typed: str, audience: str = "") -> tuple[View, Field]:
    """A sector's ground today, with the fieldworks that the audience may know."""
    sector = _first_use(home, actor, typed)
    with reading(home, actor, *ANYONE) as game:
        view, field = game.view(game.audience(audience)), _stored(game, sector)
    return view, field if view.sees_all else field.known_to([view.audience])


def setup_of(home: Home, actor: Actor, view: View, sector: str) -> FieldSetup:
    """The set-up of one of the view's battles, on its stored ground and with the GM's terms."""
    _first_use(home, actor, sector)
    battle = view.battles.get(sector)
    with reading(home, actor, *ANYONE) as game:
        is_fixed = battle and (battle.settled or _is_being_fought(game, sector))
        field = _stored(game, sector, view.day if is_fixed else None)
        terms = _terms(game, view.day, sector)
    return field_setup(view, sector, field, terms)


def repaint(home: Home, actor: Actor, typed: str, strokes: Sequence[tuple[str, str]]) -> list[str]:
    """Each stroke is a brush, or `objective 2`, and the hexes for it as typed. All are made, or
    none."""
    actor.need(GM)
    sector = _first_use(home, actor, typed)
    with writing(home, actor, GM) as game:
        field = before = _stored(game, sector)
        goals = [f"objective {n + 1}" for n in range(game.setting.rules.battle.objectives)]
        known = [brush for group in painting.brushes(game.sides).values() for brush in group]
        told = []
        for typed_brush, typed_hexes in strokes:
            brush = painting.brush_named(typed_brush, (*known, *goals))
            hexes = painting.read_hexes(typed_hexes, field.size)
            if brush in goals:
                field = _with_objective(game, field, goals.index(brush), hexes)
                told.append(f"{sector}: an objective stands at {hexes[0][0]},{hexes[0][1]}.")
            else:
                hexes = painting.paintable(field, brush, hexes)
                field = painting.painted(field, brush, hexes, _original(game, sector, brush))
                told.append(f"{sector}: {counted(len(hexes), 'hex', 'hexes')} painted {brush}.")
        sunk = [at for at in field.objectives if at not in field.land]
        field = replace(field, objectives=tuple(at for at in field.objectives if at not in sunk))
        told += (f"{sector}: the objective at {c},{r} is off the land, and goes." for c, r in sunk)
        return _store(game, field, told) if field != before else ["It was already so."]


def redraw(game: OpenCampaign, before: Setting) -> list[str]:
    """Brings the stored battlefields into line with a revised map. The GM's repainting stays."""
    was, board = before.board, game.setting.board
    lies = (
        (s.board.features, s.board.places, s.rules.battle.hexes) for s in (before, game.setting)
    )
    everywhere = len(set(lies)) > 1
    changed = [
        key
        for key, sector in board.sectors.items()
        if everywhere or sector.terrain != was.sectors[key].terrain
    ]
    redrawn = []
    for sector in (sector for sector in changed if _is_stored(game, sector)):
        field = _stored(game, sector)
        new = painting.redrawn(field, generate(before, sector), generate(game.setting, sector))
        if new != field:
            _store(game, new, [])
            redrawn.append(sector)
    text = f"These battlefields are drawn anew: {listing(redrawn)}."
    return [note(game, BATTLEFIELD, text)] if redrawn else []


def _original(game: OpenCampaign, sector: str, brush: str) -> Field:
    """The ground before any repainting, by the map as it is now."""
    is_revised = game.base.edition and brush == painting.ORIGINAL
    return generate(game.setting, sector) if is_revised else _stored(game, sector, 0)


def free_objectives(home: Home, actor: Actor, typed: str) -> list[str]:
    actor.need(GM)
    sector = _first_use(home, actor, typed)
    with writing(home, actor, GM) as game:
        field = replace(_stored(game, sector), objectives=())
        return _store(game, field, [f"{sector}: the objectives are chosen for each battle."])


def set_terms(home: Home, actor: Actor, typed: str, changes: Mapping[str, str]) -> list[str]:
    """An open battle's turns and thresholds. An empty value goes back to the campaign's."""
    with writing(home, actor, GM) as game:
        sector = game.inbox().battle(typed).sector
        if _is_being_fought(game, sector):
            text = f"The full battle at {sector} has begun, and keeps its turns and thresholds"
            raise refuse(text, "K14.3", fix="Have it begun again first")
        given = asdict(_terms(game, game.base.day, sector))
        for name, value in changes.items():
            key = pick("_".join(name.split()), given, "figure of a battle")
            given[key] = _figure(key, value.strip())
        terms = Terms(**given)
        table = terms.over(game.setting.rules.battle)
        levels = (table.major_victory, table.minor_victory, table.minor_loss, table.major_loss)
        if any(higher < lower for higher, lower in pairwise(levels)):
            text = f"The thresholds {', '.join(map(str, levels))} are out of order"
            raise refuse(text, "K14.3", fix="Let them fall from major victory to major loss")
        game.revise(TERMS, sector, terms)
        _remake_full_battle(game, sector)
        said = [f"{key.replace('_', ' ')} {n}" for key, n in given.items() if n is not None]
        text = f"The battle for {sector} has {', '.join(said) or 'the usual turns and thresholds'}."
        return [note(game, BATTLEFIELD, text, sector), _SEND_AGAIN]


def terms_of(home: Home, actor: Actor, sector: str) -> Terms:
    with reading(home, actor, GM) as game:
        return _terms(game, game.base.day, sector)


def terms_on(game: OpenCampaign, battle: Battle) -> Terms:
    return _terms(game, battle.day, battle.sector)


def ground_version(game: OpenCampaign, battle: Battle) -> int | None:
    """It changes with each repainting."""
    repainted = select(func.max(Battlefield.id)).where(Battlefield.day > 0)
    return game.session.scalar(repainted.filter_by(game_id=game.row.id, sector=battle.sector))


def _full_battle(game: OpenCampaign, sector: str) -> Game | None:
    """The hex game that an open battle has on this ground."""
    battle = game.state.battles[sector] if _is_open(game, sector) else None
    fight = battle and fight_of(game, battle)
    return fight if fight and size_made(fight) == FULL else None


def _is_being_fought(game: OpenCampaign, sector: str) -> bool:
    if not (fight := _full_battle(game, sector)):
        return False
    battle = game.state.battles[sector]
    if battle.result:
        return sector in counting(game.today, FIGHT_REPORT)
    return way_of(game, battle) != REPORTED and has_begun(game, fight)


def _remake_full_battle(game: OpenCampaign, sector: str) -> None:
    if fight := _full_battle(game, sector):
        set_aside(game, game.state.battles[sector], fight)


def _figure(key: str, typed: str) -> int | None:
    least, most = (1, _MOST_TURNS) if key == "turns" else (-_MOST_POINTS, _MOST_POINTS)
    is_number = typed.isascii() and typed.removeprefix("-").isdigit() and len(typed) < 10
    if typed and not (is_number and least <= int(typed) <= most):
        text = f"“{shortened(typed)}” is not a whole number from {least} to {most}"
        raise refuse(text, place=key.replace("_", " ").capitalize())
    return int(typed) if typed else None


def _terms(game: OpenCampaign, day: int, sector: str) -> Terms:
    given = newest_for(game.session, game.row.id, day, TERMS, sector)
    return given.read(Terms) if given else Terms()


def _with_objective(
    game: OpenCampaign, field: Field, index: int, hexes: Sequence[tuple[int, int]]
) -> Field:
    """In an open battle the other objectives stay where they are."""
    if len(hexes) != 1:
        raise refuse("An objective stands on one hex", fix="Choose just one")
    at, sites, allowed = hexes[0], list(field.objectives), set(field.land)
    where = "on land that is in play"
    if _is_open(game, field.sector):
        setup = field_setup(game.view(GM), field.sector, field)
        sites, allowed = [site.at for site in setup.sites], defended(field, setup.zones)
        where = "on land in the defender's zones"
    if at not in allowed or at in sites[:index] + sites[index + 1 :]:
        text = f"An objective cannot stand at {at[0]},{at[1]}"
        raise refuse(text, "K14.3", fix=f"Choose a free hex {where}")
    sites[index : index + 1] = [at]
    return replace(field, objectives=tuple(sites))


def _is_open(game: OpenCampaign, sector: str) -> bool:
    return any(battle.sector == sector for battle in game.base.open_battles())


def _store(game: OpenCampaign, field: Field, told: list[str]) -> list[str]:
    # A battle that is over or under way keeps the ground that it began on.
    sector, under_way = field.sector, _is_being_fought(game, field.sector)
    kept = under_way or (sector in game.base.battles and not _is_open(game, sector))
    _add(game, field, max(1, game.base.day + kept))
    told = [note(game, BATTLEFIELD, text, sector) for text in told]
    if under_way:
        return [*told, "Today's battle has begun on the old ground, so this holds from tomorrow."]
    _remake_full_battle(game, sector)
    return [*told, _SEND_AGAIN] if _is_open(game, sector) else told


def _add(game: OpenCampaign, field: Field, day: int) -> None:
    row = Battlefield(game_id=game.row.id, sector=field.sector, day=day, at=game.now)
    row.field = encode(field)
    game.session.add(row)


def _first_use(home: Home, actor: Actor, typed: str) -> str:
    """Gives the sector's id, once its ground is stored (K14.1)."""
    with reading(home, actor, *ANYONE) as game:
        sector = sector_named(game, typed)
        if _is_stored(game, sector):
            return sector
    field = generate(game.setting, sector)
    # Not `writing`, which would set the computer to work for someone who only looks.
    with home.writing_game() as session:
        row = session.get_one(Game, game.row.id)
        lock_game(session, row)
        game = OpenCampaign(home, session, actor, row)
        if not _is_stored(game, sector):
            _add(game, field, 0)
    return sector


def sector_named(game: OpenCampaign, typed: str) -> str:
    return game.setting.board.named(typed)


def _is_stored(game: OpenCampaign, sector: str) -> bool:
    query = select(Battlefield.id).filter_by(game_id=game.row.id, sector=sector).limit(1)
    return game.session.scalar(query) is not None


def _stored(game: OpenCampaign, sector: str, day: int | None = None) -> Field:
    """As it stands, or as it stood on a day. Day 0 is before any repainting."""
    query = select(Battlefield.field).filter_by(game_id=game.row.id, sector=sector)
    if day is not None:
        query = query.where(Battlefield.day <= day)
    return _decoded(game.session.scalars(query.order_by(Battlefield.id.desc()).limit(1)).one())


@lru_cache(maxsize=8)
def _decoded(content: bytes) -> Field:
    return decode(content, Field)
