"""The sweep that enforces deadlines, and the vacations and outages that move them."""
