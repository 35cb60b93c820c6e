"""A maze or a graph laid out as a `Network`, with the way back from nodes to places."""
