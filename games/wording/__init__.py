"""The engine's values in the active language."""
