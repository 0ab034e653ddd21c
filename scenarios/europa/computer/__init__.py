"""A computer player. It sees only a view, and goes for the scenario's objectives."""

from scenarios.europa.computer.player import choose, plan
from scenarios.europa.computer.self_play import PlayedGame, play_game

__all__ = ["PlayedGame", "choose", "plan", "play_game"]
