"""A game under way: finding it, moving in it, and what follows from a move."""
