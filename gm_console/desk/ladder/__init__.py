"""Ladder points: the ledger, the standings and their export."""
