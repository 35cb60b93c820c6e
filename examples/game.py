"""A game loop: a hero runs for the exit and guards give chase, while doors open and shut.

Run it as `python examples/game.py`.
"""

import sys
import time

import numpy as np

import wayout

LEVEL = """
########################################
#@.....#...........#.........#.........#
#......+...........+.........+.........#
#......#...........#.........#.........#
#......#.....###...####+######....g....#
###+####.....###...#.........#.........#
#......#...........#.........#.........#
#......+...........+.........+.........#
#...g..#...........#.........#........>#
########################################
"""
tiles = np.array([list(row) for row in LEVEL.split()])
(hero,), (exit_,), guards, doors = (np.argwhere(tiles == symbol) for symbol in "@>g+")

solver = wayout.Solver(tiles == "#", moves=8)
solver.prepare()  # on the loading screen, so that no frame waits
rng = np.random.default_rng(1)

for turn in range(1, 200):
    is_shut = rng.random(len(doors)) < 0.3
    is_shut &= ~(doors[:, None] == [hero, *guards]).all(axis=2).any(axis=1)
    solver.block(doors[is_shut])
    solver.unblock(doors[~is_shut])

    hero = solver.solve(hero, exit_, avoid=guards, closest=True).cells[:2][-1]
    if turn % 3 == 0:  # guards are slow, and all step by one field
        guards = solver.field(hero).next(guards)

    if sys.stdout.isatty():
        screen = np.where(solver.maze.blocked, tiles, " ")
        screen[tuple(guards.T)], screen[tuple(exit_)], screen[tuple(hero)] = "g", ">", "@"
        print("\x1b[H\x1b[J" + "\n".join(map("".join, screen)))
        time.sleep(0.1)
    if (has_escaped := (hero == exit_).all()) or (guards == hero).all(axis=1).any():
        break
print("escaped" if has_escaped else "caught", f"after {turn} turns")
