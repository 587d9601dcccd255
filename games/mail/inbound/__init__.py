"""Incoming mail. Every way in ends at `receiving.receive`; `handling` acts on it."""
