"""Words and names in typed text."""
