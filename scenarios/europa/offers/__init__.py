"""Proposals for `actions`, by theme."""
