"""Paint a maze in one of many styles, with its surroundings and marks, and say what is where."""

import cv2
import numpy as np
import props
from dice import between, chance, pick, rng, spread, whole
from lettering import prose, text, words
from props import BLACK, WHITE, any_colour, grown, lines, paint, texture, unlike, vivid

CAPTIONS = ("start", "finish", "end", "enter", "exit", "in", "out", "goal", "home", "S", "E", "A")


class Scene:
    """A painted layout. Its masks say where the marks and doors are, and what may go either way."""

    def __init__(self, layout, is_photo):
        self.layout, self.is_photo, self.shape = layout, is_photo, layout.wall.shape
        self.marks, self.doors, self.either = (self.blank() for _ in range(3))
        self.is_board = is_photo and layout.thickness > 2 and chance(0.25)  # with raised walls
        self.ink, self.paper = _colours(is_photo)
        self.contrast = np.abs(self.ink - self.paper).max()
        self.unit = layout.corridor
        self.ground = self.surface(self.paper, 0.55 if is_photo else 0.1, 0.17)
        self.image = self.ground.copy()
        self.paint_surroundings()
        self.paint_floor()
        marks_first = chance(0.35)
        if marks_first:
            self.paint_marks()
        self.paint_walls()
        if not marks_first:
            self.paint_marks()
        if chance(0.12):
            self.paint_watermark()

    def blank(self):
        return np.zeros(self.shape, np.uint8)

    def stencil(self, paths, width, square=False):
        mask = self.blank()
        lines(mask, paths, 255, width, square)
        return mask

    def surface(self, colour, textured, roughness):
        if chance(textured):
            return texture(self.shape, colour, self.contrast * between(0.01, roughness), self.unit)
        return props.plain(self.shape, colour)

    def faint(self, most):
        """A colour near the floor's."""
        towards = self.ink if chance(0.6) else vivid()
        reach = self.contrast * between(0.06, most) / max(np.abs(towards - self.paper).max(), 60)
        return self.paper + (towards - self.paper) * min(reach, 1)

    def paint_surroundings(self):
        layout, unit = self.layout, self.unit
        x, y, width, height = cv2.boundingRect(layout.inside)
        corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])

        def around(margins):
            return (x, y) + corners * (width - 1, height - 1) + (2 * corners - 1) * margins

        if chance(0.6 if self.is_photo else 0.3):  # a table, a mat, a window or a page
            colour = pick(any_colour(), any_colour(), (self.ink * 3 + any_colour()) / 4, self.ink)
            ground = self.surface(colour, 0.6 if self.is_photo else 0.1, 0.2)
            props.clutter(ground, pick(0, 2, 5, 9) if self.is_photo else pick(0, 0, 0, 3))
            sheet = layout.inside.copy()
            if chance(0.4 if self.is_board else 0.7):
                margin = pick(0, spread(0.05, 3), between(0.3, 2)) * unit
                props.fill(sheet, around(margin * between(0.5, 1, 2)), 255)
            paint(self.image, ~sheet, ground)
        before = self.image.copy()
        ink = pick(self.ink, self.ink, unlike(self.paper))
        if chance(0.15):
            props.clutter(self.image, whole(1, 4))
            paint(self.image, grown(layout.inside, unit * between(0.3, 1.5)), before)
        if chance(0.12 if self.is_photo else 0.04):  # a page of a newspaper or a book
            clear = self.blank()
            props.fill(clear, around(between(0.6, 3.5, 2) * unit), 255)
            paint(self.image, prose(self.shape, max(unit * spread(0.5, 2), 5)) & ~clear, ink)
        if chance(0.1):  # a frame, or rules on some sides
            frame = around(pick(0, 1, 1, 1) * spread(0.15, 3) * unit + 1)
            frame = frame if chance(0.7) else np.roll(frame[:4], whole(0, 3), 0)[: whole(2, 4)]
            lines(self.image, [frame], ink, spread(1, 1.5 * layout.thickness + 1))
        if chance(0.08):  # the edge of a window
            edge = np.roll(corners[:4], whole(0, 3), 0)[: whole(2, 4)] * self.shape[::-1]
            lines(self.image, [edge], ink, spread(2, unit + 2))
        if chance(0.08):  # a title bar or a panel, with its buttons
            panel, size = self.blank(), max(max(self.shape) / between(18, 35), 6)
            gap = pick(0, spread(0.1, 2) * unit)
            panel[pick(np.s_[: max(int(y - gap), 0)], np.s_[:, int(x + width + gap) :])] = 255
            bar = props.plain(self.shape, colour := any_colour())
            for at in np.argwhere(panel[::9, ::9])[:: whole(15, 60), ::-1][:8] * 9:
                button = np.add(at, [(0, 0), (size * pick(0, 3), 0)])
                lines(bar, [button], any_colour(), size, True)
                paint(bar, text(self.shape, at, words(1), size * 0.8), unlike(colour))
            paint(self.image, panel, bar)
        for _ in range(pick(0, 0, 0, 1, 2)):
            size = max(spread(0.03, 0.12) * max(self.shape), 7)
            off = size * between(0.8, 2)
            at = x + width * between(0.2, 0.8), pick(y - off, y + height + off)
            paint(self.image, text(self.shape, at, words(whole(2, 4)), size), ink)
        if chance(0.05):  # the headings of a spreadsheet or a board
            step, off = unit + layout.thickness * (not layout.is_tiled), unit * between(0.6, 2.2)
            for n in range(min(int(max(width, height) / step), 30)):
                for at in (x + (n + 0.5) * step, y - off), (x - off, y + (n + 0.5) * step):
                    paint(self.image, text(self.shape, np.array(at), str(n), step / 2), ink)
        if chance(0.25 if layout.is_tiled else 0.03):  # the axes of a plot
            size, count = max(max(self.shape) / between(20, 40), 7), whole(4, 8)
            lines(before, [around(1)], ink, size / 10)
            self.image = before
            for side, out in (around(1)[[0, 3]], (-size, 0)), (around(1)[[3, 2]], (0, size)):
                for n, at in enumerate(np.linspace(*side, 2 * count + 1)[1::2]):
                    lines(self.image, [np.array([at, at + np.divide(out, 3)])], ink, size / 10)
                    paint(self.image, text(self.shape, at + out, str(5 * n), size), ink)
        paint(self.image, layout.inside, self.ground)

    def grid_lines(self, width):
        xs, ys = self.layout.grid
        rules = [[(x, ys[0]), (x, ys[-1])] for x in xs] + [[(xs[0], y), (xs[-1], y)] for y in ys]
        return self.stencil(np.array(rules), width, True) & self.layout.inside

    def posts(self, width):
        corners = np.array(np.meshgrid(*self.layout.grid)).reshape(2, -1, 1).transpose(1, 2, 0)
        return self.stencil(corners, width, True)

    def tiled(self, sprite):
        rows, cols = (
            (np.arange(size) - rules[0]) % self.unit
            for size, rules in zip(self.shape, self.layout.grid[::-1], strict=True)
        )
        return sprite[rows[:, None], cols]

    def paint_floor(self):
        layout, unit = self.layout, self.unit
        if layout.grid and not layout.is_tiled and chance(0.12):
            width = between(1, max(layout.thickness * 0.7, 1))
            paint(self.image, self.grid_lines(width), self.faint(0.25))
        if chance(0.28 if self.is_photo else 0.02):  # ruled paper, boards or floor tiles
            step = max(unit * pick(between(0.3, 1.3), spread(0.5, 4)), 5)
            width = between(1, min(max(layout.thickness * 0.6, 1), step / 5 + 0.1))
            paint(self.image, props.ruling(self.shape, step, width), self.faint(0.42))
        elif self.is_photo and chance(0.1):  # the other side of the page shows through
            behind = cv2.GaussianBlur(prose(self.shape, unit * spread(0.5, 2))[:, ::-1], (0, 0), 1)
            paint(self.image, behind, self.faint(0.25))
        if self.is_photo and chance(0.25):  # seams, folds and stains
            for _ in range(whole(1, 3)):
                seam = between(0, 1, (2, 2)) * self.shape[::-1]
                paint(self.image, self.stencil([seam], spread(1, 4)), self.faint(0.45))
        if layout.grid and chance(0.07):  # cells that a search has visited
            spots = layout.spots[np.hypot(*(layout.spots - pick(*layout.spots)).T) < unit * 7]
            side = unit + layout.thickness * (not layout.is_tiled)
            paint(self.image, self.stencil(spots[:, None], side, True), self.faint(0.45))
        if chance(0.04) and len(layout.spots) < 500:  # pellets
            dots = self.stencil(layout.spots[:, None].repeat(2, 1), unit * between(0.1, 0.25))
            paint(self.image, dots, unlike(self.paper))
        elif chance(0.08) and len(layout.spots) < 150:  # a number in each cell
            colour, most = unlike(self.paper), pick(0, 40)
            for at in layout.spots:
                paint(self.image, text(self.shape, at, str(whole(0, most)), unit * 0.45), colour)
        if chance(0.05):  # each cell has the colour of its distance from the start
            blend = cv2.convertScaleAbs(props.noise(self.shape, unit * spread(2, 8)) * 150 + 128)
            shades = props.plain(self.shape, unlike(self.ink, draw=vivid, by=110))
            paint(shades, blend, unlike(self.ink, draw=vivid, by=110))
            paint(self.image, layout.inside, shades)
        if layout.route is not None and len(layout.route) > 4 and chance(0.2):
            self.paint_route()

    def paint_route(self):
        """A solution: as a line, dashes or dots, or filling its cells. Its ends may be marked."""
        layout, unit = self.layout, self.unit
        is_filled = bool(layout.grid) and chance(0.6 if layout.is_tiled else 0.25)
        route, width = layout.route, unit * spread(0.06, 0.6)
        steps = np.stack([route[:-1], route[1:]], axis=1)
        if is_filled:
            mask = self.stencil(steps, unit, True)
        elif chance(0.35):
            dashes = steps[:, :1] + np.diff(steps, axis=1) * [[0], [pick(0, 0.3, 0.35)]]
            halfway = dashes + np.diff(steps, axis=1) / 2
            mask = self.stencil(np.vstack([dashes, halfway]), min(width, unit / 4))
        else:
            shaky = route + rng.normal(0, unit * pick(0, 0, 0.08), route.shape)
            mask = self.stencil([shaky], width)
        colour = unlike(self.ink, self.paper, draw=vivid, by=110)
        paint(self.image, mask & ~layout.wall, colour)
        for at in route[[0, -1]] if chance(0.6) else ():
            own = unlike(self.ink, self.paper, colour, draw=vivid)
            if is_filled:
                self.mark(self.stencil([at[None]], unit, True), own)
            else:
                dot = props.token(self.shape, at, unit * between(0.5, 0.9))
                self.mark(dot, pick(own, colour) if width < unit / 5 else own)

    def paint_walls(self):
        layout, unit = self.layout, self.unit
        wall, thickness = layout.wall, layout.thickness
        if self.is_board or chance(0.04):
            self.paint_relief()
        elif thickness < unit / 2 and chance(0.06):  # a glow, or a robot's margin of safety
            glow = cv2.GaussianBlur(grown(wall, unit * between(0, 0.15)), (0, 0), unit * 0.1)
            paint(self.image, glow, pick(self.ink, vivid()), between(0.3, 0.7))
        colour = self.surface(self.ink, 0.4 if self.is_photo else 0.2, 0.22)
        if layout.strokes and chance(0.07):  # each part of the maze has its own colour
            hues = [unlike(self.paper, draw=vivid, by=120) for _ in range(5)] + [self.ink]
            zones = props.noise(self.shape, unit * spread(1, 8)) * 1.5 % 6
            for line in layout.strokes:
                x, y = np.clip(line[0], 0, np.subtract(self.shape[::-1], 1)).astype(int)
                lines(colour, [line], hues[int(zones[y, x]) % 6], thickness * 1.5 + 2)
        elif chance(0.05):
            blend = (props.noise(self.shape, unit * 12) * 128 + 128).clip(0, 255).astype(np.uint8)
            paint(colour, blend, unlike(self.paper, draw=vivid, by=130))
        mask = wall
        if thickness > 4 and layout.strokes and chance(0.2 if self.is_photo else 0.02):  # hatched
            mask = self.blank()
            for _ in range(int(thickness * between(1, 2.5))):
                shifts = between(-0.5, 0.5, (len(layout.strokes), 2, 2)) * thickness
                hatch = [s[[0, -1]] + d for s, d in zip(layout.strokes, shifts, strict=True)]
                lines(mask, hatch, 255, 1 + thickness // 12)
            mask |= grown(wall, -thickness / 3)
        if chance(0.4 if self.is_photo else 0.06):  # the pen's pressure varies
            pressure = 1 - between(0.05, 0.22) * (
                1 + props.noise(self.shape, unit * spread(0.3, 3))
            )
            mask = (mask * pressure.clip(0.35, 1)).astype(np.uint8)
        elif layout.strokes and thickness < unit / 3 and chance(0.1):  # some walls are fainter
            paler = [line for line in layout.strokes if chance(0.3)]
            mask = np.where(self.stencil(paler, thickness + 2), mask // 2, mask)
        if unit > 9 and chance(0.12):  # scratches, and places where the pen skipped
            for _ in range(whole(2, 14)):
                at = pick(*layout.spots) if len(layout.spots) else np.zeros(2)
                reach = pick((1, 0), (0, 1), between(-1, 1, 2)) * np.full(2, unit * spread(0.7, 5))
                flaw = self.stencil([np.array([at - reach, at + reach])], unit * spread(0.03, 0.17))
                mask = mask & ~flaw
        if layout.grid and unit > 9 and thickness < unit / 4 and chance(0.06):  # no posts
            mask = mask & ~self.posts(thickness + pick(0, 1))
        elif layout.is_tiled and unit > 7 and chance(0.12):  # each block stands clear of the next
            mask = mask & ~self.grid_lines(unit * between(0.08, 0.3))
        elif layout.is_tiled and unit > 7 and chance(0.1):  # each block is a character
            sign = text(
                (unit, unit), np.full(2, unit / 2), pick(*"####X@*%"), unit * between(1, 1.3)
            )
            mask = mask & self.tiled(sign)
        paint(self.image, mask, colour)
        if thickness > 4 and chance(0.12):  # an outline, or a hollow wall
            core = grown(wall, -max(thickness * between(0.06, 0.25), 1))
            inner = pick(self.paper, unlike(self.paper), unlike(self.paper))
            paint(self.image, core, inner)
            if np.abs(inner - self.paper).max() < 20:
                self.either |= core
        if layout.is_tiled and unit > 7 and chance(0.15):  # each tile is the same sprite
            sprite = texture((unit, unit), self.ink, self.contrast * between(0.03, 0.25), unit)
            props.clutter(bricks := sprite.copy(), whole(0, 3))
            sprite = cv2.addWeighted(sprite, 0.75, bricks, 0.25, 0)
            paint(self.image, wall, self.tiled(sprite))
        if layout.is_tiled and unit > 5 and chance(0.55):
            rules = self.grid_lines(pick(1, max(unit * between(0.02, 0.14), 1)))
            shade = pick(self.ink, self.ink, BLACK, self.paper, self.faint(0.5))
            paint(
                self.image,
                rules & pick(wall, ~wall, rules, rules),
                pick(shade, shade, any_colour()),
            )
        elif layout.grid and thickness < unit / 3 and chance(0.08):  # a post at every corner
            posts = self.posts(thickness + min(unit * between(0, 0.2), 4))
            paint(self.image, posts & layout.inside, pick(self.ink, any_colour()))
            layout.wall = wall | (posts & layout.inside)
        if thickness > 3 and layout.grid and chance(0.08):  # a guide line across the doors
            outline = layout.inside & ~grown(layout.inside, -1)
            paint(self.image, outline, self.ink, between(0.3, 0.9))

    def paint_relief(self):
        """The shadows of walls that stand up, and their sides."""
        wall, (height, width) = self.layout.wall, self.shape
        shift, zoom = (
            between(-0.3, 0.3, 2) * self.unit,
            between(0, 0.5) * self.unit / max(self.shape),
        )
        sides = self.blank()
        for part in np.linspace(0.2, 1, 5):
            move = cv2.getRotationMatrix2D((width / 2, height / 2), 0, 1 - zoom * part)
            move[:, 2] += shift * part
            sides |= cv2.warpAffine(wall, move, (width, height), flags=cv2.INTER_NEAREST)
        for cast in (sides, wall)[: pick(0, 1, 1, 2, 2)]:  # from the lamp, and all round
            shadow = cv2.GaussianBlur(cast, (0, 0), spread(0.02, 0.25) * self.unit + 0.3)
            paint(self.image, shadow, BLACK, between(0.1, 0.45))
        if chance(0.6):
            part = between(0.2, 0.8)
            near = sides & grown(wall, max(abs(shift).max() * part, 1))
            side = pick(self.ink, self.ink, self.paper) * between(0.4, 0.9)
            paint(self.image, near, pick(side, side, any_colour()), 0.85)
            self.either |= near & ~wall

    def mark_colour(self, may_be_ink):
        if may_be_ink and chance(0.5):
            return self.ink
        if self.layout.thickness < self.unit / 3 and chance(0.12):  # much like the walls
            return self.ink + (vivid() - self.ink) * between(0.12, 0.4)
        if chance(0.12):  # dull, dark, grey or white
            return unlike(self.ink, self.paper, by=45)
        return unlike(self.ink, self.paper, draw=vivid, by=60)

    def mark(self, mask, colour):
        if mask.any() and np.median(abs(self.image[mask > 0] - colour).max(axis=1)) < 15:
            return  # it would not show
        if chance(0.12):
            paint(self.image, grown(mask, max(self.unit / 25, 1)), pick(BLACK, WHITE, self.ink))
        paint(self.image, mask, colour)
        self.marks |= grown(mask, 1)

    def paint_marks(self):
        layout, unit = self.layout, self.unit
        style = pick(*["none"] * 4, *["token", "arrow", "figure"] * 2, "caption", "bar")
        style = "ring" if chance(0.03) else style
        for at, out, width in layout.doors:
            across = out[::-1] * (1, -1) * width / 2
            depth = max(min(layout.thickness, unit), unit / 2)
            self.doors |= self.stencil([np.array([at - across / 2, at + across / 2])], depth)
            self.mark_door(style, at, out, across)
        if not len(layout.spots):
            return
        count = pick(0, 0, 0, 1, 2, 2) if len(layout.doors) > 1 else pick(0, 1, 2, 2, 2, 2, 3, 5)
        style, size = pick(*["token"] * 7, *["cell", "figure"] * 2, "letter"), spread(0.25, 1.05)
        for n in range(count):
            at = pick(
                pick(*layout.spots), layout.spots[[0, -1, min(1, len(layout.spots) - 1)][n % 3]]
            )
            self.mark_floor(style if chance(0.85) else "token", at, size * between(0.85, 1.15))
        if chance(0.05):
            at = between(0, 1, 2) * self.shape[::-1]
            dot = props.token(self.shape, at, unit * between(0.4, 1), ["disc"])
            if not (dot & layout.inside).any():
                self.mark(dot, unlike(self.ink, self.paper, draw=vivid))

    def mark_floor(self, style, at, size):
        unit = self.unit
        if style == "cell" and self.layout.grid:
            side = unit + self.layout.thickness * (not self.layout.is_tiled) * pick(0, 0, 0.5)
            self.mark(self.stencil([at[None]], side, True), self.mark_colour(False))
            if chance(0.2):
                paint(self.image, text(self.shape, at, pick(*"SEGAB"), unit * 0.8), any_colour())
        elif style == "letter":
            word = pick(*"SEGABFX", pick(*CAPTIONS))
            height = unit * between(0.7, 1.1) / max(len(word) / 2.2, 1)
            self.mark(text(self.shape, at, word, height), self.mark_colour(True))
        elif style == "figure":
            self.marks |= props.figure(self.image, at, unit * between(0.6, 1.15))
        elif self.is_board and chance(0.5):
            size = unit * between(0.4, 0.85)
            self.marks |= props.ball(self.image, at, size, pick(vivid(), np.full(3, 170)))
        else:
            size = max(unit * size * (1.5 if chance(0.08) else 1), 2)
            at = at + between(-1, 1, 2) * max(unit - size, 0) * pick(0, 0.45)
            if chance(0.12):  # put there by hand, and so partly on a wall
                at = at + between(-0.3, 0.3, 2) * unit
            is_dot = size < 0.7 * unit and self.layout.thickness < unit / 4 and chance(0.3)
            self.mark(props.token(self.shape, at, size), self.mark_colour(is_dot))

    def mark_door(self, style, at, out, across):
        unit, outside = self.unit, ~self.layout.inside
        step = at + out * self.layout.thickness / 2
        if style == "token":
            at = at + out * unit * pick(0, 0, between(-0.7, 1.5))
            mask = props.token(self.shape, at, max(unit * between(0.35, 1.1), 2))
            self.mark(mask, self.mark_colour(False))
        elif style == "ring":
            ring = props.polygon(
                at + rng.normal(0, unit / 8, 2), np.full(24, unit * spread(0.6, 1.5))
            )
            mask = self.stencil([np.vstack([ring, ring[:1]])], max(unit * between(0.04, 0.15), 1))
            self.mark(mask & ~self.layout.wall, unlike(self.ink, self.paper, draw=vivid, by=110))
        elif style == "bar":
            width = max(self.layout.thickness * between(0.3, 1), 1.5)
            bar = self.stencil([np.array([at - across, at + across])], width)
            self.mark(bar & ~self.layout.wall, unlike(self.ink, self.paper, draw=vivid, by=110))
        elif style == "arrow":
            near = step + out * unit * between(-0.7, 0.7)
            ends = [near, near + (out + rng.normal(0, pick(0, 0.3), 2)) * unit * between(0.8, 3)]
            mask = props.arrow(self.shape, *ends[:: pick(1, -1)], unit * spread(0.22, 0.9))
            self.mark(mask, self.mark_colour(True))
        elif style == "caption":
            word, height = pick(str.upper, str.title, str)(pick(*CAPTIONS)), unit * spread(0.5, 2.2)
            reach = np.array([len(word) * 0.3, 0.5]) * height + unit * between(0.1, 0.8)
            mask = text(self.shape, step + out * reach + across * between(-1, 1), word, height)
            self.mark(mask & outside, self.mark_colour(True))
        elif style == "figure":
            size = unit * spread(1.2, 5)
            self.marks |= props.figure(
                self.image, step + out * size * between(0.4, 0.7), size, chance(0.4)
            )
        if style in ("caption", "token", "none") and chance(0.12):  # a loop that shuts the door
            angles, depth = np.linspace(0, np.pi, 9)[:, None], unit * between(0.6, 2.2)
            reach = 1 + self.layout.thickness / np.hypot(*across) / 2
            cap = at + across * reach * np.cos(angles) + out * depth * np.sin(angles) ** 0.6
            width = min(self.layout.thickness, unit / 4)
            paint(self.image, self.stencil([np.nan_to_num(cap)], width) & outside, self.ink)

    def paint_watermark(self):
        colour, opacity = pick(WHITE, np.full(3, 128), any_colour()), between(0.08, 0.42)
        count, turn, word = pick(1, 1, 5, 14), pick(0, 35), words(1)
        size = max(self.shape) * spread(0.04, 0.22 / count**0.5)
        for _ in range(count):
            at = between(0.1, 0.9, 2) * self.shape[::-1]
            paint(self.image, text(self.shape, at, word, size, turn), colour, opacity)


def _colours(is_photo):
    """Of the walls and of the floor."""
    if is_photo and chance(0.2):  # on wood, cardboard or carpet
        paper = np.array([1, between(0.65, 0.95), between(0.35, 0.8)]) * between(110, 230)
        like = (paper * pick(between(0.3, 0.7), between(1.25, 1.5))).clip(0, 255)
        return pick(like, unlike(paper, by=75)), paper
    if chance(0.45):
        return pick(BLACK, np.full(3, between(0, 90))), pick(WHITE, np.full(3, between(215, 255)))
    if chance(0.2):  # two greys
        greys = np.full(3, low := between(0, 130)), np.full(3, low + between(50, 125))
        return greys[:: pick(1, -1)]
    paper = pick(WHITE, WHITE, BLACK, np.full(3, between(0, 60)), any_colour(), any_colour())
    return unlike(paper, by=75), paper
