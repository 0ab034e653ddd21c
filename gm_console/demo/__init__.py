"""The demonstration: sample players at a real campaign."""
