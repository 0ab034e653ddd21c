"""How well the computer plays."""

EASY, HARD = LEVELS = ("easy", "hard")
