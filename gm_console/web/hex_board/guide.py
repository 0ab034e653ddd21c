"""The guide to a side's first turn."""

from scenarios.europa.model.terms import GuideStep
from scenarios.europa.view import HexView


class Guide:
    """It `is_due` until the side has played a turn after the set-up. `now` has the steps for the
    present phase, and `steps` all of the side's."""

    def __init__(self, view: HexView) -> None:
        scenario = view.scenario
        side = view.audience if view.audience in view.points else view.turn.side
        turns = (t.day for t in scenario.turns if t.side == side and t.special != "set-up")
        self.is_due = view.day <= next(turns, 0) and not view.verdict
        self.steps = [step for step in scenario.terms.guide if step.side in (None, side)]
        self.now: list[GuideStep] = []
        if self.is_due:
            phases = (None, view.phase) if view.turn.side == side else (None,)
            self.now = [step for step in self.steps if step.phase in phases]

    @property
    def hexes(self) -> list[str]:
        return [at for step in self.now for at in step.hexes]
