"""Django's Postgres backend, with fewer round trips and a limit to its patience."""
