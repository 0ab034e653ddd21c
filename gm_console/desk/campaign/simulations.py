"""The console's simulations. They run in the background, one at a time, and live in memory."""

import logging
from dataclasses import dataclass, field
from threading import Event, Lock, Thread

from msgspec.structs import replace

from campaign.fog import view_for
from campaign.kernel.events import GM
from campaign.kernel.refusal import Refusal, refuse
from campaign.state import Campaign
from campaign.view import Backdrop, View
from gm_console.desk.core.actors import HOST, Actor
from scenarios.battle_sizes import SHORT
from scenarios.simulation import Summary, available_cores, simulate
from scenarios.simulation.limits import check_request

# A few minutes of one core: about 5,000 runs of Konrad 1945.
MOST_WORK = 11_000_000
_MOST_KEPT = 20

_log = logging.getLogger(__name__)


class _StoppedError(Exception):
    pass


@dataclass
class Simulation:
    """`failure` says why one that has ended has no summary."""

    campaign: Campaign
    opening: View
    source: str
    runs: int
    battle_size: str
    done: int = 0
    summary: Summary | None = None
    failure: str = ""
    stop: Event = field(default_factory=Event)
    ended: Event = field(default_factory=Event)


class Simulations:
    """Each campaign's GM sees the latest that they started, and nobody else's."""

    def __init__(self) -> None:
        self._latest: dict[str, Simulation] = {}
        self._lock = Lock()

    def latest(self, actor: Actor) -> Simulation | None:
        actor.need(GM, HOST)
        return self._latest.get(actor.game)

    def start(
        self,
        actor: Actor,
        campaign: Campaign,
        source: str,
        runs: int,
        seed: str,
        battle_size: str = SHORT,
        backdrop: Backdrop | None = None,
    ) -> None:
        actor.need(GM, HOST)
        check_request(campaign, runs, seed, MOST_WORK)
        opening = replace(view_for(GM, campaign.setting, campaign.opening), backdrop=backdrop)
        simulation = Simulation(campaign, opening, source, runs, battle_size)
        with self._lock:
            if not all(other.ended.is_set() for other in self._latest.values()):
                text = "A simulation is running already, and the console runs one at a time"
                raise refuse(text, fix="Try again when it has ended")
            Thread(target=_run, args=(simulation, seed), daemon=True).start()
            self._latest.pop(actor.game, None)
            self._latest[actor.game] = simulation
            if len(self._latest) > _MOST_KEPT:
                del self._latest[next(iter(self._latest))]

    def stop(self, actor: Actor) -> None:
        if simulation := self.latest(actor):
            simulation.stop.set()
            simulation.ended.wait(5)


def _run(simulation: Simulation, seed: str) -> None:
    def note(done: int) -> None:
        simulation.done = done
        if simulation.stop.is_set():
            raise _StoppedError

    # One core is left for the players' pages.
    cores = max(1, available_cores() - 1)
    try:
        simulation.summary = simulate(
            simulation.campaign,
            simulation.runs,
            seed,
            cores=cores,
            apart=True,
            battle_size=simulation.battle_size,
            progress=note,
        )
    except _StoppedError:
        simulation.failure = f"You stopped it after {simulation.done:,} of its runs."
    except Refusal as refusal:
        simulation.failure = str(refusal)
    except Exception as error:
        _log.exception("A simulation failed")
        simulation.failure = f"Konrad met a fault of its own: {type(error).__name__}: {error}"
    finally:
        simulation.ended.set()
