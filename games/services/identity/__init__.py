"""The parts of an account that involve games or mail. The rest is in `accounts`."""
