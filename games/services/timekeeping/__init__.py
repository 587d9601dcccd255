"""Deadlines, what stops them, and the sweep that enforces them."""
