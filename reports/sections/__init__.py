"""The parts that several papers share. Each writes itself into a document."""
