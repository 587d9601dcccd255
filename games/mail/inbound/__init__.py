"""Incoming mail. Every way in ends at `receive.receive`, and `process` acts on what it stores."""
