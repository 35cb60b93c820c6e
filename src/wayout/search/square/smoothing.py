"""Pull a route taut, into straight lines at any angle between the middles of cells."""

from wayout.core.route import Route, SmoothRoute
from wayout.errors import MazeError
from wayout.search.boards.board import MazeBoard
from wayout.search.square.layouts import RowBoard


def check_smoothable(board: MazeBoard) -> None:
    if not isinstance(board, RowBoard):
        raise MazeError("smooth needs square cells, without wrap or links; leave it out")
    if len(board.rules.directions) < 4:
        raise MazeError("a smooth route goes in any direction, so it needs moves=4 or moves=8")
    if board.rules.corners != "never":
        raise MazeError("a smooth route touches no wall, so it needs corners='never'")


def smoothed(board: MazeBoard, route: Route) -> SmoothRoute:
    return SmoothRoute(route, route.waypoints, route.cost)
