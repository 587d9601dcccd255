"""Table talk, blocks and standings."""
