"""Groups: who belongs to one, the rounds that it deals, and its standings."""
