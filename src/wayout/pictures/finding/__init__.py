"""Find the maze in a picture, and view it with the network. `views` leads."""
