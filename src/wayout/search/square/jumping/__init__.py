"""Jump point search, for 8 moves of equal cost on a maze that is new or that changes.

`wall_bits` keeps a bit for each cell, `jump_points` searches on those, and `mending` keeps
landmarks that guide the search true as walls come and go.
"""
