"""Reading TOML, with faults that name their line."""
