"""Monte Carlo search over guesses at the hidden cards.

`search` tries the likeliest actions in many deals from `guessing`. Each deal is a `World`, a
compact copy of the game, which `playout` plays on by the estimates of `prospects` and `threats`.
"""
