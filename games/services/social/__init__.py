"""What players have to do with each other besides moving."""
