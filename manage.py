#!/usr/bin/env python
"""The `madn` command, for use in a checkout."""

from madn_server.cli import main

if __name__ == "__main__":
    main()
