"""A battle's kit (K13.11, K13.12): its build list, and the templates that write a game's files."""
