"""A battle's returns: which count, whose are missing, and what they come to (K13.8 to K13.10)."""

from collections.abc import Collection, Iterable, Sequence

from msgspec import Struct
from msgspec.structs import astuple, replace

from campaign.battle import DRAW, Battle, Force, Result
from campaign.definition import Setting
from campaign.kernel.events import GM
from campaign.kernel.refusal import Refusal
from campaign.kernel.words import counted, listing
from campaign.loss_rows import loss_in_words
from campaign.losses import check_losses, figures_of
from campaign.units import Strength
from gm_console.desk.campaign.battle_players import commander_of, returner_of
from gm_console.desk.campaign.game import OpenCampaign
from gm_console.desk.campaign.notifications import tell_player
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.outbox import NEWS
from gm_console.desk.core.submissions import (
    ACCEPTED,
    CLAIM,
    DISCARDED,
    HELD,
    WITHDRAWN,
    Report,
    Submission,
    revisions_of_day,
)

UNFIT = "its losses do not fit the units as they now are"


class Return(Struct, frozen=True):
    """One DSU's. `result` holds its own losses alone. It counts unless there is a `doubt`."""

    force: Force
    result: Result
    enemy_lost: int | None
    revision: Submission
    doubt: str = ""


class Returns(Struct, frozen=True):
    """By DSU, the newest return that was taken, and any `late` one that waits for the GM."""

    battle: Battle
    sent: dict[str, Return]
    late: dict[str, Return]

    @property
    def counted(self) -> list[Return]:
        in_order = (self.sent.get(dsu) for dsu in self.battle.dsus)
        return [each for each in in_order if each and not each.doubt]

    @property
    def missing(self) -> list[Force]:
        made = {each.force.dsu for each in self.counted}
        return [force for force in self.battle.forces if force.units and force.dsu not in made]

    @property
    def disputed(self) -> bool:
        return len({each.result.outcome for each in self.counted}) > 1

    @property
    def agreed(self) -> str:
        """The outcome that all who have reported give, if there is one."""
        return self.counted[0].result.outcome if self.counted and not self.disputed else ""

    def of_side(self, side: str) -> list[Return]:
        return [each for each in self.counted if each.force.side == side]

    def lost_by(self, side: str) -> Strength:
        losses = (lost for each in self.of_side(side) for lost in each.result.losses.values())
        return sum(losses, Strength())

    def stated_for(self, side: str) -> int | None:
        """The highest total of this side's losses that its enemy has given."""
        stated = (each.enemy_lost for each in self.counted if each.force.side != side)
        return max((total for total in stated if total is not None), default=None)

    def as_returned(self, outcome: str) -> Result:
        results = [each.result for each in self.counted]
        losses = {unit: lost for each in results for unit, lost in each.losses.items()}
        named = {unit: names for each in results for unit, names in each.named_losses.items()}
        return Result(outcome, losses, named_losses=named)

    def with_estimates(
        self, setting: Setting, result: Result, known: Collection[str] = ()
    ) -> Result:
        """Adds estimates for the missing returns, except those of the `known` DSUs (K13.10)."""
        battle = self.battle
        for side in (battle.attacker, battle.defender):
            if silent := [f for f in self.missing if f.side == side and f.dsu not in known]:
                from scenarios.sector_battle.estimate import estimate_losses

                given = sum(replace(battle, result=result).losses_of(side).values(), Strength())
                unexplained = (self.stated_for(side) or 0) - total_of(given)
                losses = estimate_losses(battle, setting, result.outcome, silent, unexplained)
                estimated = (*result.estimated, *(force.dsu for force in silent))
                result = replace(result, losses=result.losses | losses, estimated=estimated)
        return result

    def standing(self, setting: Setting) -> Result:
        """What they come to when time is up. A dispute is a draw that nobody played out."""
        result = replace(self.as_returned(self.agreed or DRAW), played=bool(self.agreed))
        return self.with_estimates(setting, result) if self.counted else result


def returns_of(game: OpenCampaign, battle: Battle) -> Returns:
    is_today = battle.day == game.base.day
    revisions = game.today if is_today else revisions_of_day(game.session, game.row.id, battle.day)
    sent: dict[str, Return] = {}
    late: dict[str, Return] = {}
    for revision in revisions:
        for force in forces_of_revision(battle, revision):
            dsu = force.dsu
            if revision.status in (ACCEPTED, DISCARDED):
                late.pop(dsu, None)
            if revision.status == WITHDRAWN and dsu in sent:
                sent[dsu] = replace(sent[dsu], doubt="the GM withdrew the result")
            elif revision.status in (ACCEPTED, HELD):
                report = revision.read(Report)
                if report.line_up == battle.line_up:
                    own = Return(
                        force, part_of(report.result, [force]), report.enemy_lost, revision
                    )
                    (sent if revision.status == ACCEPTED else late)[dsu] = own
    return Returns(
        battle,
        {dsu: _judged(game, battle, each) for dsu, each in sent.items()},
        {dsu: _judged(game, battle, each) for dsu, each in late.items()},
    )


def has_played(game: OpenCampaign, battle: Battle, dsu: str) -> bool:
    """Whether the battle has a result, or this DSU's return counts."""
    if battle.result:
        return True
    return any(each.force.dsu == dsu for each in returns_of(game, battle).counted)


def forces_of_revision(battle: Battle, revision: Submission) -> list[Force]:
    """Those whose return it is. Release 1.0.0 stored one report for a whole side."""
    sector, _, whose = revision.subject.partition(" ")
    is_return = revision.kind == CLAIM and sector == battle.sector
    return [f for f in battle.forces if is_return and f.units and whose in (f.dsu, f.side)]


def _judged(game: OpenCampaign, battle: Battle, sent: Return) -> Return:
    force, revision, result = sent.force, sent.revision, sent.result
    try:
        check_losses(game.setting, "", (force,), figures_of(result.losses, result.named_losses))
    except Refusal:
        # After an undo, the same units may meet with other strengths.
        return replace(sent, result=Result(result.outcome), doubt=UNFIT)
    entitled = {returner_of(game, battle, force)}
    if revision.subject.partition(" ")[2] == force.side:
        entitled |= {commander_of(game, battle, other) for other in battle.forces_of(force.side)}
        entitled.add(game.seats.get(force.side, ""))
    is_used = battle.result and force.dsu not in battle.result.estimated
    if is_used or revision.role == GM or revision.sender in entitled:
        return sent
    return replace(sent, doubt=f"{revision.sender} no longer answers for {force.dsu}")


def accept_late(game: OpenCampaign, late: Return) -> None:
    """Stores it again as its sender's, in time."""
    was = late.revision
    author = Actor(was.role, name=was.sender)
    game.revise(
        CLAIM, was.subject, was.read(Report), upload_id=was.upload_id, day=was.day, author=author
    )


def part_of(result: Result, forces: Iterable[Force]) -> Result:
    """Its outcome, with the losses of these forces alone."""
    units = [unit.id for force in forces for unit in force.units]
    losses = {unit: result.losses[unit] for unit in units if unit in result.losses}
    named = {unit: result.named_losses[unit] for unit in units if unit in result.named_losses}
    return Result(result.outcome, losses, named_losses=named)


def total_of(lost: Strength) -> int:
    return sum(astuple(lost))


def losses_in_words(
    setting: Setting, forces: Iterable[Force], result: Result, verb: str = " lost"
) -> list[str]:
    """A line for each unit that lost something."""
    return [
        f"{unit.id}{verb} {loss_in_words(setting, unit, lost, named)}"
        for force in forces
        for unit in force.units
        if (lost := result.losses.get(unit.id))
        for named in [result.named_losses.get(unit.id, {})]
    ]


def who_owes(game: OpenCampaign, returns: Returns, reader: str = GM) -> list[str]:
    """Whose returns are missing, in the words that the GM or a side may read."""
    battle, names = returns.battle, []
    for force in returns.missing:
        side, commander = force.side, commander_of(game, battle, force)
        if reader in (GM, side):
            name = returner_of(game, battle, force)
            names.append(f"{name} ({force.dsu})" if name else f"{force.dsu} (an empty seat)")
        elif returns.of_side(side):
            names.append(commander or f"the {game.sides[side]} OAC")
        else:
            # Until the battle has been played, who has units in it would betray orders.
            everyone = [commander_of(game, battle, other) for other in battle.forces_of(side)]
            names += sorted(filter(None, everyone)) or [f"the {game.sides[side]} side"]
    return list(dict.fromkeys(names))


def if_time_is_up(game: OpenCampaign, returns: Returns) -> str:
    """For the GM: how a battle with no result would be settled."""
    battle, result = returns.battle, returns.standing(game.setting)
    place = game.setting.board.label[battle.sector]
    if not returns.counted:
        text = f"{place} is settled as a draw with no losses, not played out (K12.2)."
    elif returns.disputed:
        text = (
            f"{place} is settled as a draw, not played out, as its returns differ; "
            "the losses that they give are taken (K12.2)."
        )
    else:
        text = (
            f"{place} stands as reported: a {result} for the {game.sides[battle.attacker]} attack."
        )
    ignored = (
        f"The return that {each.revision.sender} sent does not count: {each.doubt}."
        for each in returns.sent.values()
        if each.doubt
    )
    return " ".join((text, *estimates_in_words(game, battle, result), *ignored))


def estimates_in_words(game: OpenCampaign, battle: Battle, result: Result) -> list[str]:
    lines = []
    for force in (force for force in battle.forces if force.dsu in result.estimated):
        lost = sum(part_of(result, [force]).losses.values(), Strength())
        commander = result.played and commander_of(game, battle, force)
        wait = f", and the points of {commander} wait" if commander else ""
        lines.append(f"{force.dsu} made no return: it is estimated to lose {lost}{wait} (K13.10).")
    return lines


def tell_returners(
    game: OpenCampaign,
    battle: Battle,
    forces: Sequence[Force],
    subject: str,
    body: str,
    kind: str = NEWS,
) -> None:
    for name, side in {returner_of(game, battle, force): force.side for force in forces}.items():
        tell_player(game, name, subject, body, side, kind=kind)


def tell_estimated(game: OpenCampaign, battle: Battle, result: Result) -> None:
    text = (
        f"The battle at {game.setting.board.label[battle.sector]} on day {battle.day} stands "
        "without your return, so your losses are estimated and any points wait. "
        "Send it from the battle's page, and the GM can put that right."
    )
    silent = [force for force in battle.forces if force.dsu in result.estimated]
    tell_returners(game, battle, silent, "your losses were estimated", text)


def ask_replacements(game: OpenCampaign, *changed: str) -> list[str]:
    """After these players have come or gone: asks again for returns that have ceased to count."""
    told = []
    for battle in (battle for battle in game.state.open_battles() if not battle.result):
        for each in returns_of(game, battle).sent.values():
            sender, asked = each.revision.sender, returner_of(game, battle, each.force)
            if each.doubt and sender != asked and {sender, asked} & {*changed}:
                text = f"The return that {sender} sent for {battle.sector} no longer counts"
                plea = f"{text}. Please check it on the battle's page, and send it as your own."
                tell_player(game, asked, "please report your battle", plea)
                told.append(f"{text}: {asked or 'whoever takes the seat'} is asked for one.")
    return list(dict.fromkeys(told))


def total_checks(game: OpenCampaign, returns: Returns, reader: str = GM) -> list[str]:
    """Where the enemy's total that a side gave is not what that enemy returned."""
    lines = []
    for side in (returns.battle.attacker, returns.battle.defender):
        is_whole = all(force.side != side for force in returns.missing)
        returned = total_of(returns.lost_by(side))
        others = (each for each in returns.counted if each.force.side != side and is_whole)
        stated = {e.revision.sender: e for e in others if e.enemy_lost not in (None, returned)}
        if stated and reader != side:
            says = listing(f"{name} counted {each.enemy_lost}" for name, each in stated.items())
            lost = counted(returned, "SP")
            lines.append(f"The {game.sides[side]} side returned {lost} lost, but {says}.")
    return lines
