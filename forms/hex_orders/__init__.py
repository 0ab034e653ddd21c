"""A player turn of a hex game as a form: blank ones to send out, and reading those sent in."""
