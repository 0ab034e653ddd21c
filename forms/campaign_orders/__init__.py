"""Order forms: reading them as people send them, and making blank ones."""
