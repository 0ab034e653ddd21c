"""The computer player's ideas. They need only a position, so a title can build on them."""
