"""The local mailbox of the demo: a page on which to read and answer what the server sends."""
