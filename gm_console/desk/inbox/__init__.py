"""Mail from players: whose it is, whether it counts, what it asks for, and its receipt."""
