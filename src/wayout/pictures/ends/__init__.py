"""The places that may be the ends of a maze, and the choice among them."""
