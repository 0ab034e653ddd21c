"""Europa hex games: one rules core, and titles that amend it. Start at `referee`."""
