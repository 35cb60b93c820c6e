"""The errors that wayout raises."""


class MazeError(ValueError):
    """Bad input. The message gives the cause and the remedy."""


class GaveUpError(MazeError):
    """There is a route, but the wall follower went round in a circle without finding it."""
