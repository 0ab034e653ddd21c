"""A round: drawn as a draft, changed by hand, and then started as one hex game for each table."""

from collections.abc import Iterator
from itertools import count

from sqlalchemy import delete, select

from campaign.kernel.events import GM, PUBLIC, Event
from campaign.kernel.refusal import refuse
from campaign.kernel.words import counted, listing, pick
from gm_console.desk.campaign.seats import occupy, seat_title
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.confirmation import confirm
from gm_console.desk.core.open_game import HEX_GAME
from gm_console.desk.core.people import Details, save_person, tidy
from gm_console.desk.hex.create import store_hex_game
from gm_console.desk.hex.game import OpenHexGame
from gm_console.desk.hex.steps import hand_over, whose_turn
from gm_console.desk.ladder.scoring import BYE, DECISIONS
from gm_console.desk.tournament.exports import points_by_person
from gm_console.desk.tournament.names import known_person
from gm_console.desk.tournament.open_tournament import OpenTournament, organising
from gm_console.desk.tournament.pairing import Player, pair_players
from gm_console.desk.tournament.round_results import DECISION, pasts, pay_bye, round_sheets
from gm_console.desk.tournament.setup import member_game
from gm_console.store.home import Home
from gm_console.store.schema import Game
from gm_console.store.snapshots import FORMAT, decode, encode
from gm_console.store.tournament_schema import Alias, Member, Pairing, Round
from scenarios.europa.model.basics import SIDES
from scenarios.europa.model.scenario import Scenario
from scenarios.europa.model.state import Verdict
from scenarios.europa.rules.scoring import net_points

_LONGEST_PREFIX = 24


def pair_round(
    home: Home,
    actor: Actor,
    tournament: str,
    scenario: Scenario,
    *,
    allow_repeats: bool = False,
    early: bool = False,
) -> list[str]:
    """A draft takes the place of any earlier one."""
    with organising(home, actor, tournament, write=False) as hall:
        number, players = _next_round(hall, early)
        seed = f"{hall.tournament.seed} {number}"
    # A large field takes seconds, so nobody's orders are kept waiting for it.
    pairs = pair_players(players, seed, allow_repeats)
    with organising(home, actor, tournament) as hall:
        if _next_round(hall, early) != (number, players):
            raise refuse("The players or their points have just changed", fix="Pair again")
        _discard(hall)
        draft = Round(number=number, title=scenario.name, format=FORMAT, **hall.own)
        draft.rule_options = "\n".join(scenario.options)
        draft.victory, draft.scenario = encode(scenario.terms.victory), encode(scenario)
        hall.session.add(draft)
        hall.session.flush()
        ids = {hall.name_of(kept): person.id for kept, person in hall.field().items()}
        for table, (axis, allied) in enumerate(pairs, 1):
            row = Pairing(round_id=draft.id, number=table, axis_id=ids[axis.name])
            row.allied_id = ids[allied.name] if allied else None
            hall.session.add(row)
        return [f"Round {number} is paired. Nobody else sees it until you start it."]


def _next_round(hall: OpenTournament, early: bool) -> tuple[int, list[Player]]:
    sheets = round_sheets(hall)
    if (running := [game for sheet in sheets for game in sheet.open_games]) and not early:
        text = f"Still being played: {listing(running)}"
        raise refuse(text, fix="Wait for them, decide them, or say that you pair early")
    if len(players := list(_players(hall))) < 2:
        raise refuse("A round needs two players", fix="Enter some first")
    return len(sheets) + 1, players


def _players(hall: OpenTournament) -> Iterator[Player]:
    scores, past = points_by_person(hall), pasts(hall)
    for kept in hall.field():
        name, own = hall.name_of(kept), past[kept]
        met = frozenset(map(hall.name_of, own.met))
        yield Player(name, scores[kept], met, tuple(own.sides), own.byes)


def swap(home: Home, actor: Actor, tournament: str, one: str, other: str) -> list[str]:
    """Two players change places in the draft. If they are opponents, they change sides."""
    with organising(home, actor, tournament) as hall:
        draft = _draft(hall)
        places = {
            hall.aliases.id(person_id): (row, column)
            for row in hall.pairings(draft)
            for column in ("axis_id", "allied_id")
            if (person_id := getattr(row, column))
        }
        people = [known_person(hall.aliases, name) for name in (one, other)]
        for person in people:
            if hall.aliases.id(person.id) not in places:
                raise refuse(f"{person.name} is not in round {draft.number}")
        first, second = (places[hall.aliases.id(person.id)] for person in people)
        ids = getattr(*first), getattr(*second)
        setattr(*first, ids[1])
        setattr(*second, ids[0])
        return [f"{people[0].name} and {people[1].name} have changed places."]


def discard(home: Home, actor: Actor, tournament: str) -> list[str]:
    with organising(home, actor, tournament) as hall:
        number = _draft(hall).number
        effect = f"The pairs of round {number} are lost, with any changes made by hand."
        confirm(actor, "Throw the draft away", [effect])
        _discard(hall)
        return [f"The draft of round {number} is thrown away."]


def start_round(home: Home, actor: Actor, tournament: str) -> list[str]:
    with organising(home, actor, tournament) as hall:
        draft = _draft(hall)
        pairings, field = hall.pairings(draft), hall.field()
        paired = [hall.aliases.id(p) for row in pairings for p in (row.axis_id, row.allied_id) if p]
        if sorted(paired) != sorted(field):
            text = "The players have changed since this round was paired"
            raise refuse(text, fix="Pair it again")
        scenario = decode(draft.scenario, Scenario, draft.format)
        draft.started_at = hall.now
        for row in pairings:
            if row.allied_id:
                row.game_id = _open_table(hall, draft, row, scenario).id
            elif points := hall.scoring.points[BYE]:
                pay_bye(hall, draft, row, points)
        games = counted(sum(bool(row.game_id) for row in pairings), "game")
        post = "get their links by mail" if hall.options.smtp_host else "need their links from you"
        return [f"Round {draft.number} has begun, with {games}. The players {post}."]


def _open_table(hall: OpenTournament, round_: Round, row: Pairing, scenario: Scenario) -> Game:
    home, session, name = hall.home, hall.session, hall.tournament.name
    stem = f"{hall.tournament.slug[:_LONGEST_PREFIX]}-r{round_.number}-t{row.number}"
    taken = set(session.scalars(select(Game.slug).where(Game.slug.startswith(stem))))
    slug = next(s for n in count(1) if (s := stem if n == 1 else f"{stem}-{n}") not in taken)
    game = store_hex_game(home, session, scenario, f"round {round_.number} of {name}", slug)
    game.options = hall.tournament.options
    session.add(Member(game_id=game.id, **hall.own))
    current = OpenHexGame(home, session, Actor(GM, slug, hall.actor.name), game)
    for side, person_id in zip(SIDES, (row.axis_id, row.allied_id or 0), strict=True):
        entrant = hall.people[person_id]
        person = save_person(current, Details(entrant.name, "", entrant.email, entrant.time_zone))
        person.handle = entrant.handle
        session.add(Alias(person_id=person.id, into_id=entrant.id, at=hall.now))
        occupy(current, side, side, person, 1, seat_title(current, side))
    hand_over(current, (0, None))
    return game


def decide(home: Home, actor: Actor, tournament: str, slug: str, typed: str, why: str) -> list[str]:
    """Ends a hex game by the organiser's word. Its GM can undo that like any other step."""
    decision, why = DECISIONS[pick(typed, DECISIONS, "decision")], tidy(why)
    if not why:
        raise refuse("A decision needs its reason", fix="Give one; both players will read it")
    with organising(home, actor, tournament) as hall:
        game = member_game(hall, slug)
        if game.kind != HEX_GAME:
            raise refuse(f"{game.slug} is a campaign, which only its GM can end")
        current = OpenHexGame(home, hall.session, Actor(GM, game.slug, actor.name), game)
        before, state = whose_turn(current), current.state.fork()
        net = str(net_points(current.view().game))
        state.verdict = Verdict(decision.level, decision.winner, net)
        state.choice, state.battle, state.agenda, state.form = None, None, [], []
        text = f"The organiser ends the game: {decision.level}. {why.removesuffix('.')}"
        event = Event(state.day, state.phase, "verdict", "", text, (PUBLIC,))
        current.add_step(DECISION, state, [event], summary=decision.level, why=why)
        hand_over(current, before)
        over = f"{game.slug} is over: {decision.level}."
        confirm(actor, "End the game", [over, "Both players are told, and it is scored so."])
        return [over]


def _draft(hall: OpenTournament) -> Round:
    if draft := next((each for each in hall.rounds() if not each.started_at), None):
        return draft
    raise refuse("No round is waiting to start", fix="Pair one first")


def _discard(hall: OpenTournament) -> None:
    for draft in (each for each in hall.rounds() if not each.started_at):
        hall.session.execute(delete(Pairing).filter_by(round_id=draft.id))
        hall.session.delete(draft)
    hall.session.flush()
