"""Computer players: a seat's view and the public log in, one action out."""
