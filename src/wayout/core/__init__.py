"""The nouns: tiling, maze, reading, graph and route. They know nothing of searches or files."""
