"""A tournament's ladder, which also tells of its rounds."""

from msgspec import Struct

from campaign.standings import Ladder


class RoundMatch(Struct, frozen=True):
    """One table of a round. A bye has its player under `axis`, and no `allied` or `game`.

    `level` is empty while the game goes on, and `why` unless the organiser decided it.
    """

    number: int
    axis: str
    allied: str = ""
    game: str = ""
    level: str = ""
    why: str = ""
    axis_points: int | None = None
    allied_points: int | None = None
    repeat: bool = False

    @property
    def standing(self) -> str:
        if not self.allied:
            return "Bye"
        return self.level or ("Being played" if self.game else "Not started")

    @property
    def score(self) -> str:
        if self.axis_points is None:
            return ""
        return (
            f"{self.axis_points} : {self.allied_points}" if self.allied else str(self.axis_points)
        )


class RoundSheet(Struct, frozen=True):
    number: int
    title: str
    options: tuple[str, ...]
    started: bool
    matches: tuple[RoundMatch, ...]

    @property
    def heading(self) -> str:
        return f"Round {self.number}: {self.title}"

    @property
    def open_games(self) -> list[str]:
        return [match.game for match in self.matches if match.game and not match.level]


class TournamentLadder(Ladder, frozen=True):
    rounds: tuple[RoundSheet, ...] = ()


def rounds_of(ladder: Ladder) -> tuple[RoundSheet, ...]:
    return ladder.rounds if isinstance(ladder, TournamentLadder) else ()
