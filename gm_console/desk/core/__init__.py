"""What every kind of game needs. It knows none of them."""
