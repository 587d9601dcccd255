"""A running game: moves, and what follows from them."""
