"""The computer player's tactics. They need only a position, so a title can build on them."""
