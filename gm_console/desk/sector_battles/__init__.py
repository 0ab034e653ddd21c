"""Sector battles that are fought as hex games, by their players or by the computer."""
