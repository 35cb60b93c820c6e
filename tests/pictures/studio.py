"""Pictures of mazes whose answers are known, with the troubles that real pictures have."""

import colorsys
import io
import math
from dataclasses import dataclass

import numpy as np
from pictures.plans import OUTLINES, TILINGS, make_plan
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from scipy import ndimage
from scipy.sparse import csgraph, diags_array

ZOOM = 2  # everything is drawn this much larger, and reduced
GREEN, RED, BLUE, ORANGE = (20, 170, 50), (225, 30, 30), (30, 70, 230), (245, 140, 20)

# The colours of the walls and of the floor.
SCHEMES = {
    "black": ((0, 0, 0), (255, 255, 255)),
    "grey": ((130, 130, 130), (250, 250, 250)),
    "navy": ((15, 30, 110), (255, 255, 255)),
    "pale": ((175, 225, 175), (255, 255, 255)),
    "brown": ((100, 55, 20), (245, 225, 170)),
    "rainbow": (None, (255, 255, 255)),
    "chalk": ((245, 245, 245), (25, 25, 28)),
    "blueprint": ((255, 255, 255), (25, 60, 140)),
    "neon": ((60, 220, 255), (0, 0, 0)),
}
ENDS = ("openings", "arrows", "coloured arrows", "dots", "plugs", "centre", "captions")
EXTRAS = (
    "title",
    "frame",
    "watermark",
    "page",
    "cropped",
    "loops",
    "jpeg",
    "blur",
    "turned",
    "hollow",
)
PHOTO_EXTRAS = ("title", "graph paper", "pen", "table", "clutter", "shadow", "turned")


@dataclass(frozen=True)
class Style:
    tiling: str = "square"
    outline: str = "box"
    size: int = 10  # cells across
    pitch: int = 28  # pixels from cell to cell
    wall: float = 0.12  # as a share of the pitch
    scheme: str = "black"
    ends: str = "openings"
    photo: bool = False
    extras: tuple = ()

    @classmethod
    def random(cls, seed):
        rng = np.random.default_rng(seed)

        def pick(*options):
            return options[rng.integers(len(options))]

        photo, tiling = rng.random() < 0.35, pick("square", "square", *TILINGS)
        outline = pick("box", pick(*OUTLINES))
        extras = tuple(x for x in (PHOTO_EXTRAS if photo else EXTRAS) if rng.random() < 0.27)
        size = int(rng.integers(7 if outline == "box" else 13, 17 if photo else 26))
        pitch = int(rng.integers(26, 60) if photo else rng.integers(13, 36))
        thickest = pick(0.35, 0.5, 0.5, 0.65) if tiling == "square" else 0.3
        wall = max(pick(0.05, 0.08, 0.12, 0.2, thickest, thickest), 1.6 / pitch)
        scheme = (
            pick("black", "navy", "grey")
            if photo
            else pick("black", pick(*SCHEMES), pick(*SCHEMES))
        )
        return cls(
            tiling, outline, size, pitch, wall, scheme, pick("openings", *ENDS), photo, extras
        )


@dataclass
class Shot:
    data: bytes
    ends: list  # two (row, col)
    length: float  # of the shortest route, in pixels
    spines: np.ndarray  # true along the middle of every wall

    def fault(self, cells):
        """What is wrong with a route, if anything."""
        span = math.hypot(*np.ptp(np.vstack([cells, self.ends]), axis=0))
        tips = cells[[0, -1]]
        miss = min(np.hypot(*(order - self.ends).T).max() for order in (tips, tips[::-1]))
        length = np.hypot(*np.diff(cells, axis=0).T).sum()
        if miss > 0.06 * span:
            return f"ends at {tips.tolist()}, not {self.ends}"
        if self.spines[tuple(cells.T)].any():
            return f"crosses a wall at {cells[self.spines[tuple(cells.T)].argmax()]}"
        if abs(length / self.length - 1) > 0.1:
            return f"is {length:.0f} pixels long, not {self.length:.0f}"
        return ""


def shoot(style, seed=0):
    """A picture in a style, and its answer."""
    return Studio(style, np.random.default_rng(seed)).shoot()


def shortest(floor, start, goal):
    """The length of the shortest way over the pixels of the floor, by SciPy."""
    floor = np.pad(floor, 1)
    width, is_open = floor.shape[1], floor.ravel()
    offsets, lengths = (1, width, width - 1, width + 1), (1, 1, 2**0.5, 2**0.5)
    steps = [(is_open[:-n] & is_open[n:]) * cost for n, cost in zip(offsets, lengths, strict=True)]
    graph = diags_array(steps, offsets=offsets, dtype=float).tocsr()
    first, last = (np.ravel_multi_index(np.add(end, 1), floor.shape) for end in (start, goal))
    return csgraph.dijkstra(graph, directed=False, indices=first)[last]


def encoded(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def opened(data):
    return Image.open(io.BytesIO(data)).convert("RGB")


class Studio:
    def __init__(self, style, rng):
        self.style, self.rng = style, rng
        self.has = set(style.extras).__contains__
        shape = style.tiling, style.outline, style.size
        self.plan = make_plan(rng, *shape, 6 * self.has("loops"), self.has("sealed"))
        self.ink, self.paper = SCHEMES[style.scheme]
        self.plain = (0, 0, 0) if sum(self.paper) > 380 else (255, 255, 255)
        self.half = np.abs(np.vstack(self.plan.walls)).max(axis=0)
        self.tilt = rng.uniform(-0.15, 0.15, 2) / self.half * style.photo
        self.turn = (
            rng.uniform(-0.8, 0.8) if self.has("turned") else rng.normal(0, 0.04) * style.photo
        )
        self.phases = rng.uniform(0, 7, 2)
        margin = style.wall / 2 + 0.03 if self.has("cropped") else 5 if self.has("table") else 3.5
        self.origin, self.drawn = 0, []
        corners = self.place(self.box(margin))
        self.origin = -corners.min(axis=0)
        self.size = np.ceil(np.ptp(corners, axis=0) / ZOOM).astype(int)
        self.image = Image.new("RGB", tuple(self.size * ZOOM), self.paper)
        self.pen = ImageDraw.Draw(self.image)

    def shoot(self):
        self.draw_backdrop()
        for line in self.plan.walls:
            self.draw_wall(line)
        if self.has("hollow") and self.style.wall >= 0.3 and self.style.ends == "openings":
            for line in self.plan.walls:
                self.stroke(line, self.style.wall - 3.5 / self.style.pitch, self.paper)
        ends = self.draw_ends()
        self.draw_trimmings()
        image = self.image.reduce(ZOOM)
        if self.has("blur") or self.style.photo:
            image = image.filter(ImageFilter.GaussianBlur(self.rng.uniform(0.5, 1)))
        if self.style.photo:
            image = self.lit(image)
        lossy = self.has("jpeg") or self.style.photo
        data = (
            encoded(image, "JPEG", quality=int(self.rng.integers(50, 90)))
            if lossy
            else encoded(image)
        )
        return Shot(data, *self.answer(ends))

    def place(self, points):
        """From the plan to the canvas, as the hand and the camera bend it."""
        points = np.atleast_2d(points)
        if self.has("pen"):
            points = points + 0.07 * np.sin(1.9 * points[:, ::-1] + self.phases)
        cos, sin = math.cos(self.turn), math.sin(self.turn)
        seen = points @ [[cos, sin], [-sin, cos]] / (1 + points @ self.tilt)[:, None]
        return seen * self.style.pitch * ZOOM + self.origin

    def box(self, margin):
        return np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]) * (self.half + margin)

    def stroke(self, line, width, colour, pen=None):
        pen, width = pen or self.pen, max(1, round(width * self.style.pitch * ZOOM))
        points = self.place(line).round().tolist()
        pen.line([tuple(point) for point in points], colour, width, "curve")
        for point in points[:: len(points) - 1] if width > 2 else ():
            pen.circle(point, (width - 1) / 2, colour)

    def fill(self, corners, colour):
        self.pen.polygon([tuple(point) for point in self.place(corners).tolist()], colour)

    def write(self, point, text, height, colour, pen=None):
        font = ImageFont.load_default(height * self.style.pitch * ZOOM)
        (pen or self.pen).text(self.place(point)[0].tolist(), text, colour, font, "mm")

    def draw_backdrop(self):
        if self.has("table"):
            tone = [(120, 80, 45), (45, 42, 45), (185, 150, 110)][self.rng.integers(3)]
            grain = ndimage.gaussian_filter(self.rng.normal(0, 1, self.size[::-1]), (1, 12))
            wood = (1 + 0.12 * grain / grain.std())[..., None] * tone
            self.image.paste(
                Image.fromarray(wood.clip(0, 255).astype(np.uint8)).resize(self.image.size)
            )
            self.fill(self.box(3.2), self.paper)
        boxed = (self.style.outline, self.style.tiling) == ("box", "square")
        if self.has("page") and boxed and not self.has("cropped"):
            self.image.paste(
                (250, 215, 60) if self.plain[0] == 0 else (70, 20, 80), (0, 0, *self.image.size)
            )
            self.fill(
                self.box(0).clip(*np.percentile(np.vstack(self.plan.walls), [0, 100], axis=0)),
                self.paper,
            )
        if self.has("graph paper"):
            reach = self.half + 3.2
            for step in np.arange(-int(reach.max()), reach.max(), 0.5):
                for line in (
                    [(step, -reach[1]), (step, reach[1])],
                    [(-reach[0], step), (reach[0], step)],
                ):
                    self.stroke(np.clip(line, -reach, reach), 0.025, (165, 190, 220))

    def draw_wall(self, line):
        colour, width = self.ink, self.style.wall
        if colour is None:
            hue = line[0] @ (0.05, 0.03) if self.phases[0] > 3.5 else self.rng.integers(6) / 6
            colour = tuple(int(235 * part) for part in colorsys.hsv_to_rgb(hue % 1, 0.9, 1))
        if self.has("pen"):
            fade = self.rng.uniform(0, 0.3)
            colour = tuple(int(part + (255 - part) * fade) for part in colour)
            width *= self.rng.uniform(0.8, 1.2)
            line = line + self.rng.normal(0, 0.025, line.shape)
        self.stroke(line, width, colour)
        self.drawn.append(line)

    def draw_ends(self):
        kind, plan, rng = self.style.ends, self.plan, self.rng
        mouths = [(line[len(line) // 2] + line[(len(line) - 1) // 2]) / 2 for line in plan.mouths]
        room = (1 - self.style.wall) * (0.7 if self.style.tiling == "triangle" else 1)
        colours = [(GREEN, RED), (RED, BLUE), (ORANGE, GREEN)][rng.integers(3)]
        if kind in ("dots", "closed"):
            for line in plan.mouths:
                self.draw_wall(line)
            for porch, colour in zip(plan.porches, colours, strict=True) if kind == "dots" else ():
                self.stroke([porch, porch], room * rng.uniform(0.5, 0.85), colour)
            return plan.porches
        if kind == "centre":
            self.draw_wall(plan.mouths[1])
            self.stroke([plan.centre] * 2, room * 0.65, [RED, GREEN][rng.integers(2)])
            return [mouths[0], plan.centre]
        gap, length, solid = rng.uniform(-0.3, 0.5), rng.uniform(1, 2), rng.random() < 0.6
        for n, (mouth, porch) in enumerate(zip(mouths, plan.porches, strict=True)):
            out = (mouth - porch) / np.linalg.norm(mouth - porch)
            if kind == "plugs":
                self.stroke(
                    mouth + (plan.mouths[n] - mouth) * room, self.style.wall + 0.08, colours[n]
                )
            elif kind == "captions":
                colour = colours[n] if solid else self.plain
                self.write(mouth + out * (0.9 + abs(out[0])), ("START", "END")[n], 0.7, colour)
            elif "arrows" in kind:
                tail, tip = (mouth + out * gap, mouth + out * (gap + length))[:: 2 * n - 1]
                colour = colours[n] if "coloured" in kind else self.plain
                self.draw_arrow(tail, tip, room * 0.3, solid, colour)
        return mouths

    def draw_arrow(self, tail, tip, wing, solid, colour):
        along = (tip - tail) / np.linalg.norm(tip - tail) * wing
        head = [
            tip - 2 * along + along[::-1] * (1, -1),
            tip,
            tip - 2 * along - along[::-1] * (1, -1),
        ]
        self.stroke([tail, tip - along], wing * 0.5, colour)
        self.fill(head, colour) if solid else self.stroke(head, wing * 0.4, colour)

    def draw_trimmings(self):
        rng, (wide, high) = self.rng, self.half
        if self.has("title") and not self.has("turned"):
            self.write((0, -high - 2.3), "Find the way out!", rng.uniform(0.7, 1.4), self.plain)
            self.write((0, high + 2.4), "Puzzle no. 48 - free to print", 0.5, (110, 110, 110))
        if self.has("frame") and not self.has("cropped"):
            self.stroke(
                self.box(3.2 if self.style.ends != "openings" else rng.uniform(0.8, 3)),
                rng.uniform(0.08, 0.3),
                self.plain,
            )
        if self.has("watermark"):
            veil = Image.new("L", self.image.size)
            self.write(
                rng.normal(0, 1, 2),
                "sample",
                wide / 2,
                int(rng.uniform(30, 80)),
                ImageDraw.Draw(veil),
            )
            self.image.paste((120, 120, 120), mask=veil)
        if self.has("clutter"):
            colour = tuple(rng.integers(0, 220, 3).tolist())
            self.stroke([(wide + 2.6, -high / 2), (wide + 3.4, high)], 0.6, colour)
            self.stroke([(-wide - 3, high + 2)] * 2, 2, (190, 60, 50))

    def lit(self, image):
        rng = self.rng
        down, across = np.ogrid[-1 : 1 : image.height * 1j, -1 : 1 : image.width * 1j]
        slope = across * rng.uniform(-1, 1) + down * rng.uniform(-1, 1)
        light = 0.78 + 0.12 * slope - rng.uniform(0, 0.1) * (across**2 + down**2)
        if self.has("shadow"):
            light = light * (
                0.8 + 0.2 * np.tanh((across + np.sin(3 * down) / 3 + rng.uniform(-1, 1)) * 15)
            )
        cast = 1 - rng.uniform(0, 1) * np.array([0, 0.07, 0.22])
        pixels = (np.asarray(image) * 0.88 + 30) * light[..., None] * cast
        return Image.fromarray(
            (pixels + rng.normal(0, 3.5, pixels.shape)).clip(0, 255).astype(np.uint8)
        )

    @staticmethod
    def without_tips(spines):
        """A route may graze the last pixel of a wall."""
        return spines & (ndimage.uniform_filter(spines * 1.0, 9) * 81 > 7.5)

    def answer(self, ends):
        def traced(lines, width):
            stencil = Image.new("L", self.image.size)
            for line in lines:
                self.stroke(line, width, 255, ImageDraw.Draw(stencil))
            return np.asarray(stencil.reduce(ZOOM))

        spines = traced(self.plan.walls, 0) > 0
        walls = spines | (traced(self.plan.walls, self.style.wall) > 127)
        fence = ndimage.binary_dilation(traced(self.plan.mouths, 0) > 0)
        floor = (
            ndimage.binary_fill_holes(walls | fence)
            & ~ndimage.binary_dilation(spines, [[1, 1]])
            & ~walls
        )
        cells = np.argwhere(floor)
        spots = self.place(ends)[:, ::-1] / ZOOM
        start, goal = (
            tuple(cells[np.hypot(*(cells - spot).T).argmin()].tolist()) for spot in spots
        )
        return (
            [start, goal],
            shortest(floor, start, goal),
            self.without_tips(traced(self.drawn, 0) > 100),
        )
