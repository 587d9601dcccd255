"""The page of one game: before the deal, in play, and replayed."""
