"""The moderators' desk: the Django admin, read-only but for the deeds of the services."""
