"""The rules of the game: immutable values, standard library only, all chance from the seed.

`Table` is what everybody sees, `View` adds one seat's hand, and `State` adds everything hidden.
Whether an action is legal is decided on a `View`, so no verdict can depend on an unseen card.
"""
