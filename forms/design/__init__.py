"""Campaign files: reading a design, and naming every fault in it."""
