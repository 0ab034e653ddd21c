"""A sector's battlefield, drawn as a wargame's map."""
