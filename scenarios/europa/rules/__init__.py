"""The core rules, E3 to E29. They know no title by name."""
