"""Outgoing mail. `send` takes a due delivery, has its letter written, and hands it to `smtp`."""
