"""The organiser's desk: tournaments, their rounds, and the points of hex games."""
