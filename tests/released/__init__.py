"""What release 0.1 promised. Later versions may add to it, but not take from it.

These tests reach the product only through what they pin, so they need no change when code moves.
When one fails, mend the product: the files in `STORED` were made by the release, and stay.
"""

from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
STORED = CHECKOUT / "tests" / "stored" / "release-0.1"
