"""A game before the deal: making it, inviting to it and filling its seats."""
