"""The two hex games that a campaign's battle can be."""

FULL, SHORT = "full", "short"
SIZES = {
    FULL: "a full battle: companies on the real ground, under fog",
    SHORT: "a short battle: about nine counters on a sketch map",
}
