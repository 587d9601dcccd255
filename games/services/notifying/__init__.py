"""Who must hear of what, by which channel, and when."""
