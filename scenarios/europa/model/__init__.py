"""The values that a hex game is made of. Nothing here applies a rule."""
