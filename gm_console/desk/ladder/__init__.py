"""Ladder points: what a hex game earns, and the standings that the ledger adds up to."""
