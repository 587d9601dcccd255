"""What moderators do. Each deed checks their rights, is told to the players, and is audited."""
