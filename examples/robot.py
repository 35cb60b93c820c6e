"""Plan a route for a round robot on a ROS map, and print its waypoints in metres.

Run it as `python examples/robot.py`. It draws the route in robot.png.
"""

from pathlib import Path

import wayout

RADIUS = 0.2  # metres: too wide for the hatch between the two lower rooms
DOCK, TARGET = (0.5, 0.5), (5.5, 0.5)

flat = wayout.read(Path(__file__).with_name("flat.yaml"))
start, goal = flat.to_cell(*DOCK), flat.to_cell(*TARGET)
route = wayout.solve(flat, start, goal, clearance=RADIUS / flat.resolution, smooth=True)
if route is None:
    raise SystemExit("the robot does not fit through")
for x, y in flat.to_world(route.waypoints):
    print(f"drive to x={x:.2f} y={y:.2f}")
wayout.write(flat, "robot.png", route)
