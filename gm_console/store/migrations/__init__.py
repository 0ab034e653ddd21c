"""Alembic's scripts. `gm_console.store.home` runs them when a database is behind."""
