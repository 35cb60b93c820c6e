"""The subgoal graph, which a maze of equal costs prepares once it is asked many queries.

Some shortest route bends only at the outer corners of walls, the subgoals. `sightlines` finds
them, `edge_slots` joins them, `contraction` bypasses those in corridors, `taut` drops the turns
that no shortest route takes, `corner_graph` does those in turn, and `query` searches the result.
"""
