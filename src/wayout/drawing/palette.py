"""The colours. The ends take Okabe and Ito's green and vermilion, and differ in shape as well."""

Colour = tuple[int, int, int]

PAPER: Colour = (255, 255, 255)
FLOOR: Colour = (244, 245, 247)  # shows how far a tile maze without an outer wall reaches
WALL: Colour = (30, 34, 42)
GRID: Colour = (214, 218, 224)  # between open cells that are not squares
ROUTE: Colour = (0, 120, 215)
START: Colour = (0, 158, 115)
GOAL: Colour = (213, 94, 0)
LINK: Colour = (150, 80, 190)
FAULT: Colour = (220, 20, 60)

# Both ramps darken steadily, so they keep their order in grey, and stop well short of the walls.
CHEAP_TO_DEAR: tuple[Colour, ...] = ((244, 245, 247), (118, 124, 134))
NEAR_TO_FAR: tuple[Colour, ...] = (
    (255, 232, 96),
    (150, 215, 100),
    (60, 180, 150),
    (60, 135, 175),
    (105, 85, 165),
)
