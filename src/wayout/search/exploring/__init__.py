"""Record a search, to watch it step by step."""
