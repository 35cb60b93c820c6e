"""Find routes. `solve` is the front door, and docs/architecture.md follows a query from there."""
