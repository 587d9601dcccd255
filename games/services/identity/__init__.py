"""An account, and the ways into it."""
