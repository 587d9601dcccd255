"""Real mail from other projects' test data, which lies beside the checkout or is absent."""

import json
from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[4] / "shared" / "mail-samples"
BOUNCES = FOLDER.with_name("bounces")
INDEX = FOLDER / "expected.json"
EXPECTED = json.loads(INDEX.read_text()) if INDEX.exists() else {}

needs_samples = pytest.mark.skipif(not EXPECTED, reason="the mail samples are absent")


def named(*kinds):
    return [name for name, sample in EXPECTED.items() if sample["kind"] in kinds]


def raw(name):
    """Return the sample as a whole mail, also where it is only a body."""
    data = (FOLDER / name).read_bytes()
    if name.endswith(".eml"):
        return data
    subtype = "html" if name.endswith(".html") else "plain"
    return f"Content-Type: text/{subtype}; charset=utf-8\n\n".encode() + data
