"""One module per subject. Each registers its writers with `games.mail.letter.writes`."""
