"""Posting events to players' webhooks."""
