"""Reading a reply, with no database and no clock.

    raw bytes --message.read_message--> typed passages --reply.read_commands--> commands
    commands and a seat's view --planning.plan_turn--> wishes for the engine

Whatever cannot be read in exactly one way raises `errors.Unclear`, and nothing is run.
"""
