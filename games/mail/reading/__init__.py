"""What a typed reply means, worked out with no database and no clock.

    passages --clauses.cut--> clauses --reply.read_reply--> requests, claims about a move, and talk
    claims and a seat's view --turns.weigh--> the legal turns that fit, best first

Both steps say whether they are sure. Whatever is only likely is offered, and not done.
"""
