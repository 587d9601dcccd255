"""Every write to a game, shared by the API, pages, mail, bots, clocks and moderators."""
