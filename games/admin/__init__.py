"""The moderators' desk: a read-only Django admin whose actions call the moderation services."""
