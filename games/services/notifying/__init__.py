"""Events, and their delivery by mail, feed and webhook."""
