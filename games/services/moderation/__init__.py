"""Moderators' actions. Each checks their rights, notifies the players and is audited."""
