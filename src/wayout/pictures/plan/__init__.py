"""From a view to the floor plan: walls, marks, openings and doubts. `floorplan` leads."""
