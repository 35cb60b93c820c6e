"""Check a path that someone else has found."""
