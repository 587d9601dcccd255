"""Sending the outbox's mail."""


def send_due_mail() -> int:
    return 0
