"""The `madn` commands read the same command lines in the same way."""

import os
from pathlib import Path

import pytest
from django.core.management import get_commands, load_command_class

ARENA = {"players": 2, "games": 200, "seed": "arena", "processes": os.cpu_count() or 1}
SERVE = {"host": "127.0.0.1", "port": 8000, "workers": 1, "threads": 4, "demo": False}
ADDUSER = {"language": "en", "time_zone": "UTC", "moderator": False, "admin": False}

# The keys are those that `call_command` takes. Each command's first line shows its defaults.
LINES = {
    "adduser Ada a@example.org": {"name": "Ada", "email": "a@example.org", **ADDUSER},
    "adduser Ada a --language en --moderator": {"language": "en", "moderator": True},
    "adduser Ada a --language de --admin": {"language": "de", "admin": True},
    "adduser Ada a --time-zone Europe/Berlin": {"time_zone": "Europe/Berlin"},
    "arena easy steady": {"challenger": "easy", "opponent": "steady", **ARENA},
    "arena steady strong --players 2 --games 9": {"players": 2, "games": 9},
    "arena strong random --players 3 --seed x": {"players": 3, "seed": "x"},
    "arena random easy --players 4 --processes 7": {"players": 4, "processes": 7},
    "audit": {},
    "backup copy": {"file": Path("copy")},
    "login-link Ada": {"name": "Ada"},
    "mailtest a@example.org": {"address": "a@example.org", "wait": 30},
    "mailtest a --wait 0.5": {"wait": 0.5},
    "privacy export Ada": {"wish": "export", "name": "Ada", "yes": False},
    "privacy erase Ada --yes": {"wish": "erase", "yes": True},
    "receive": {"recipient": ""},
    "receive --recipient a@example.org": {"recipient": "a@example.org"},
    "restore copy": {"file": Path("copy")},
    "serve": SERVE,
    "serve --host ::1 --port 65535 --demo": {"host": "::1", "port": 65535, "demo": True},
    "serve --workers 2 --threads 3": {"workers": 2, "threads": 3},
    "tick": {},
    "verify a": {"files": ["a"]},
    "verify a -": {"files": ["a", "-"]},
}


@pytest.mark.parametrize("line", LINES)
def test_a_command_line_means_the_same(line):
    name, *arguments = line.split()
    parser = load_command_class(get_commands()[name], name).create_parser("madn", name)
    parser.allow_abbrev = False  # or a flag could grow longer unnoticed
    options = vars(parser.parse_args(arguments))
    assert {key: options.get(key) for key in LINES[line]} == LINES[line]
