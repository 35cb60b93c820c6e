"""Colours, textures, and the things that are drawn in and around a maze. Points are (x, y)."""

import colorsys

import cv2
import numpy as np
from dice import between, chance, pick, rng, spread, whole
from lettering import clip_art, prose, text, words

WHITE, BLACK = np.full(3, 255.0), np.zeros(3)


def vivid():
    hue = pick(0, 0, 1 / 3, 1 / 3, 2 / 3, *between(0, 1, 3)) + rng.normal(0, 0.02)
    if chance(0.2):  # as programs name them
        return 255.0 * np.array(pick((1, 0, 0), (0, 1, 0), (0, 0, 1), (0, 0, 1), (1, 1, 0)))
    saturation, value = pick(1, between(0.5, 1)), pick(1, between(0.4, 1))
    return 255 * np.array(colorsys.hsv_to_rgb(hue % 1, saturation, value))


def any_colour():
    grey = np.full(3, between(0, 255))
    return pick(WHITE, BLACK, grey, grey + (vivid() - grey) * between(0, 0.6), vivid())


def unlike(*others, draw=any_colour, by=70):
    """A colour that differs from all the others."""
    for _ in range(30):
        colour = draw()
        if all(np.abs(colour - other).max() > by for other in others):
            break
    return colour


def noise(shape, grain, stretch=1):
    """Smooth noise with a deviation of about 1, and features `grain` pixels wide."""
    size = int(shape[0] / max(grain, 1)) + 2, int(shape[1] / max(grain * stretch, 1)) + 2
    coarse = rng.standard_normal(size, dtype=np.float32)
    return cv2.resize(coarse, shape[1::-1], interpolation=cv2.INTER_CUBIC)


def texture(shape, colour, strength, unit):
    """Cloth, wood, grass, stone, bricks or a repeated pattern, around one colour."""
    kind = pick("pattern", "bricks", "blocks", "wood", "wood", "grain", "grain", "grain")
    side = max(int(unit * pick(0.25, 0.5, 1)), 2)
    if kind == "pattern":
        tile = noise((side, side), side / whole(2, 6))
        tile[0] = tile[:, 0] = pick(-2, 0, 2)
        grain = np.tile(tile, (shape[0] // side + 1, shape[1] // side + 1))[: shape[0], : shape[1]]
    elif kind == "bricks":
        rows, cols = np.ogrid[: shape[0], : shape[1]]
        course = max(side // 2, 3)
        is_mortar = (rows % course == 0) | ((cols + rows // course * course) % (2 * course) == 0)
        grain = is_mortar * pick(-4, 4) + noise(shape, 2) * between(0, 0.4)
    elif kind == "blocks":
        coarse = noise(np.array(shape[:2]) // max(side // 3, 2) + 1, 1)
        grain = cv2.resize(coarse, shape[1::-1], interpolation=cv2.INTER_NEAREST)
    elif kind == "wood":
        square, stretch = (max(shape[:2]),) * 2, spread(8, 80)
        grain = sum(noise(square, spread(1, 12), stretch) for _ in "ab") * 0.75
        turn = cv2.getRotationMatrix2D((square[0] / 2,) * 2, pick(0, 90, between(0, 180)), 1)
        grain = cv2.warpAffine(grain, turn, shape[1::-1], borderMode=cv2.BORDER_REFLECT)
    else:
        grain = noise(shape, spread(1, 5), pick(1, 1, 8)) * between(0.3, 1)
        grain += noise(shape, spread(5, 60), pick(1, 1, 5)) * between(0, 0.6)
    tint = strength * between(0.7, 1.2, 3)
    return cv2.merge([_bytes(grain * k + c) for k, c in zip(tint, colour, strict=True)])


def _bytes(values):
    return values.clip(0, 255).astype(np.uint8)


def _ink(colour):
    return np.ravel(colour).tolist()


def fill(image, corners, colour):
    cv2.fillPoly(image, [np.round(corners).astype(np.int32)], _ink(colour))


def lines(image, paths, colour, width, square=False):
    """Strokes with round ends; or `square` ones, which must lie along the axes."""
    width, colour = max(round(width), 1), _ink(colour)
    paths = [np.round(path).astype(np.int32) for path in paths]
    if not square:
        cv2.polylines(image, paths, False, colour, max(width - 1, min(width, 2)))
        return
    for path in paths:
        low, high = np.minimum(path[0], path[-1]), np.maximum(path[0], path[-1])
        corners = (low - width // 2).tolist(), (high + (width - 1) // 2).tolist()
        cv2.rectangle(image, *corners, colour, -1)


def paint(image, mask, colour, opacity=1.0):
    """Lay a colour, or another image, over the image where the mask is."""
    x, y, width, height = cv2.boundingRect(mask)
    box = np.s_[y : y + height, x : x + width]
    if width:
        weight = mask[box].astype(np.float32) * (opacity / 255)
        top = colour[box] if np.ndim(colour) == 3 else plain((height, width), colour)
        image[box] = cv2.blendLinear(top, image[box], weight, 1 - weight)


def plain(shape, colour):
    return cv2.merge([np.full(shape[:2], part, np.uint8) for part in np.clip(colour, 0, 255)])


def grown(mask, radius):
    """The mask grown or, for a negative radius, shrunk."""
    square = np.ones((2 * round(abs(radius)) + 1,) * 2, np.uint8)
    return (cv2.dilate if radius > 0 else cv2.erode)(mask, square)


def polygon(at, radii, turn=0.0):
    points = radii * np.exp(1j * (turn + np.arange(len(radii)) * 2 * np.pi / len(radii)))
    return at + np.column_stack([points.real, points.imag])


def blob(at, radius):
    angles = np.arange(24) * np.pi / 12
    waves = sum(between(0, 0.22) * np.cos(n * angles + between(0, 7)) for n in (2, 3, 4))
    return polygon(at, radius * (1 + waves))


def token(shape, at, size, kinds=("disc", "disc", "disc", "square", "square", "other", "other")):
    """The mask of a dot, a square, a diamond, a star, a ring or a cross."""
    mask, kind, radius = np.zeros(shape[:2], np.uint8), pick(*kinds), size / 2
    if kind == "other":
        kind = pick("diamond", "diamond", "triangle", "star", "ring", "cross", "blob")
    disc = polygon(at, np.full(24, radius))
    if kind == "square":
        lines(mask, [np.array([at, at])], 255, size, True)
    elif kind == "ring":
        lines(mask, [np.vstack([disc, disc[:1]])], 255, size * between(0.08, 0.25))
    elif kind == "cross":
        lines(mask, [disc[[3, 15]], disc[[9, 21]]], 255, size * between(0.1, 0.25))
    else:
        star = polygon(at, np.resize([radius, radius / 2], 10), -np.pi / 2)
        shapes = {"diamond": disc[::6], "triangle": disc[2::8], "star": star, "disc": disc}
        fill(mask, shapes.get(kind, blob(at, radius * 0.9)), 255)
    return mask


def arrow(shape, tail, tip, wing):
    mask = np.zeros(shape[:2], np.uint8)
    along = (tip - tail) / np.hypot(*(tip - tail)) * wing
    base, across = tip - along * between(1, 2), along[::-1] * (1, -1)
    head, width = np.array([base + across, tip, base - across]), wing * between(0.15, 0.9)
    if chance(0.7):
        fill(mask, head, 255)
    else:
        width /= 2
        lines(mask, [head, np.array([base, tip])], 255, width)
    if chance(0.85):
        lines(mask, [np.array([tail, base])], 255, width)
    return mask


def figure(image, at, size, is_line_art=False):
    """Paint something like clip art, a sprite or a robot, and return its mask."""
    if not is_line_art and chance(0.6):
        colours, mask = clip_art(image.shape, at, size)
        paint(image, mask, colours)
        return mask
    mask = np.zeros(image.shape[:2], np.uint8)
    colours = [WHITE] if is_line_art else [vivid(), any_colour(), any_colour()]
    outline = size * between(0.01, 0.04) * (is_line_art or chance(0.5))
    for n in range(whole(3, 12)):
        radius = size * (0.36 if n == 0 else spread(0.04, 0.25))
        corners = blob(at + between(-1, 1, 2) * (size * 0.45 - radius), radius)[:: pick(1, 1, 6)]
        fill(image, corners, colours[0] if n == 0 else pick(*colours))
        fill(mask, corners, 255)
        if outline:
            lines(image, [np.vstack([corners, corners[:1]])], BLACK, outline)
    return mask


def clutter(image, count):
    """Paint things that are no maze: blocks, cables, text, tables, charts and figures."""
    size = np.array(image.shape[1::-1])
    for _ in range(count):
        at, reach, colour = between(0, 1, 2) * size, spread(0.05, 0.6) * size.max(), any_colour()
        box = at + np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]) * between(0.2, 1, 2) * reach
        width, kind = spread(1, size.max() / 50 + 1), whole(0, 8)
        if kind == 0:
            fill(image, box, colour)
        elif kind == 1:
            fill(image, box, any_colour())
            lines(image, [box], colour, width / 2)
            paint(image, text(image.shape, box[:4].mean(axis=0), words(1), reach / 8), colour)
        elif kind == 2:
            path = np.exp(1j * (between(0, 7) + rng.normal(0, 0.25, 25).cumsum())).cumsum()
            lines(image, [at + np.column_stack([path.real, path.imag]) * reach / 12], colour, width)
        elif kind == 3:
            mask = np.zeros(image.shape[:2], np.uint8)
            fill(mask, box, 255)
            paint(image, mask & prose(image.shape, spread(5, 30)), colour)
        elif kind == 4:
            for one, other in (box[[0, 1]], box[[3, 2]]), (box[[0, 3]], box[[1, 2]]):
                lines(image, np.linspace(one, other, whole(2, 10)), colour, width / 3)
        elif kind == 5:
            figure(image, at, reach, chance(0.3))
        elif kind == 6:
            elbow = box[: whole(2, 3)] if chance(0.6) else between(0, 1, (2, 2)) * size
            lines(image, [elbow], colour, width)
        else:
            mask = np.zeros(image.shape[:2], np.uint8)
            fill(mask, blob(at, reach)[:: pick(1, 6)], 255)
            paint(image, mask, texture(image.shape, colour, spread(3, 60), reach / 4))


def ruling(shape, step, width):
    """The mask of lined or squared paper, or of the joints between boards or floor tiles."""
    rows, cols = np.ogrid[: shape[0], : shape[1]]
    turn = pick(0, 0, rng.normal(0, 0.06))
    across, down = (at % step for at in (rows + turn * cols + 3, cols - turn * rows + 3))
    return ((across < width) | ((down < width) & chance(0.6))) * np.uint8(255)


def ball(image, at, size, colour):
    """Paint a shiny ball with its shadow, and return its mask."""
    light = between(-1, 1, 2) * size / 5
    mask, shadow, shine = (
        token(image.shape, at + shift, size * part, ["disc"])
        for shift, part in ((0, 1), (-light, 1), (light, between(0.15, 0.4)))
    )
    paint(image, cv2.GaussianBlur(shadow, (0, 0), size / 8), BLACK, between(0.2, 0.5))
    paint(image, mask, colour * between(0.4, 0.8))
    paint(image, cv2.GaussianBlur(grown(shine, size / 6), (0, 0), size / 6) & mask, colour)
    paint(image, cv2.GaussianBlur(shine, (0, 0), size / 14), WHITE, between(0.4, 1))
    return mask
