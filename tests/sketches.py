"""Mazes of every shape, and their drawings as other programs render them."""

import io

import networkx as nx
import numpy as np
import pypdfium2
import resvg_py
from PIL import Image

from wayout import Maze, draw
from wayout.drawing import pdf, svg
from wayout.drawing.layout import Layout

FORMS = ["png", "svg", "pdf"]
PITCH = 32
_PDF_ZOOM = 4  # its walls are finer


def carved(tiling, shape, wrap=False, outside=None, seed=1):
    """A maze whose passages are a random spanning tree, by NetworkX."""

    def walled(walls):
        maze = Maze.from_walls(shape, walls, tiling=tiling, wrap=wrap)
        return maze if outside is None else maze.with_outside(outside)

    graph, rng = walled([]).to_networkx(), np.random.default_rng(seed)
    nx.set_edge_attributes(graph, {edge: rng.random() for edge in graph.edges}, "weight")
    tree = nx.minimum_spanning_tree(graph)
    return walled([edge for edge in graph.edges if not tree.has_edge(*edge)])


def ring(side):
    """The cells outside a disc, and those of a hole in its middle."""
    radii = np.hypot(*(np.indices((side, side)) - side // 2))
    return (radii > side / 2) | (radii < 1.2)


class Sketch:
    """A drawing as pixels, in which places are given in the tiling's own units."""

    def __init__(self, form, maze, route=None, **options):
        self.layout = Layout.of(maze, PITCH)
        if form == "png":
            image = draw(maze, route, cell_size=PITCH, **options)
        elif form == "svg":
            document = svg(maze, route, **options)
            width = self.layout.size[0]
            png = resvg_py.svg_to_bytes(svg_string=document, width=width, skip_system_fonts=True)
            image = Image.open(io.BytesIO(bytes(png)))
        else:
            image = _figure_on_page(pdf(maze, route, **options), *self.layout.size)
        self.zoom = image.width // self.layout.size[0]
        self.fine = np.asarray(image.convert("RGB"))
        self.pixels = self.fine[:: self.zoom, :: self.zoom].astype(int)

    def at(self, points):
        x, y = (self.zoom * self.layout.place(np.reshape(points, (-1, 2)))).astype(int).T
        return self.fine[y, x].astype(int)

    def shows(self, colour, points):
        return abs(self.at(points) - colour).max(axis=1) < 30

    def shows_in(self, colour, cells):
        cells = np.reshape(cells, (-1, len(self.layout.tiling.shape)))
        return self.shows(colour, self.layout.tiling.middles(cells))

    def count(self, colour):
        return int((abs(self.pixels - colour).max(axis=2) < 8).sum())


def pages_of(path):
    """The size and the text of each page of a PDF, and its pixels at one to a point."""
    with pypdfium2.PdfDocument(path) as document:
        return [
            (
                page.get_size(),
                page.get_textpage().get_text_range(),
                np.array(page.render().to_pil().convert("RGB")),
            )
            for page in document
        ]


def _figure_on_page(data, width, height):
    with pypdfium2.PdfDocument(data) as document:
        (page,) = document
        paper = np.array(page.get_size())
        scale = min(*((paper - 84) / (width, height)), 56 / PITCH)
        image = page.render(scale=_PDF_ZOOM / scale).to_pil()
    left, top = (paper / scale - (width, height)) / 2 * _PDF_ZOOM
    size = _PDF_ZOOM * width, _PDF_ZOOM * height
    return image.transform(size, Image.AFFINE, (1, 0, left, 0, 1, top))
