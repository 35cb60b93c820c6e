import io
import itertools
import re
from collections import Counter

import networkx as nx
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps
from scipy import ndimage, stats

import wayout
from wayout import MazeError, generate
from wayout.generators import outlines

METHODS = ["backtracker", "prim", "kruskal", "wilson"]
SIZES = {"square": (9, 11), "hex": (9, 11), "triangle": (8, 13), "round": (6,)}
TRIANGLE = [(20, 20), (280, 20), (20, 280)]


def picture(mode="RGB", paper="white", **style):
    image = Image.new(mode, (400, 300), paper)
    ImageDraw.Draw(image).polygon(TRIANGLE, **style)
    return image


def inside_of(*size, **options):
    return ~generate(*size, seed=1, **options).blocked


def beside_the_paper(maze):
    """The cells that touch the blank paper round the maze, and not only a hole in it."""
    whole = wayout.Maze(np.zeros(maze.shape), tiling=maze.tiling).to_networkx()
    last_row = maze.shape[0] - 1
    sides = 3 if maze.tiling.name == "triangle" else maze.tiling.sides
    for cell in list(whole):
        if cell[0] == last_row if maze.tiling.name == "round" else whole.degree[cell] < sides:
            whole.add_edge(cell, "paper")
    blank = whole.subgraph(cell for cell in whole if cell == "paper" or maze.blocked[cell])
    return nx.node_boundary(whole, nx.node_connected_component(blank, "paper"))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("tiling", SIZES)
def test_any_mask_gives_one_maze_with_its_ends_on_the_outer_wall(tiling, method, tmp_path):
    whole = ~generate(*SIZES[tiling], tiling=tiling).blocked
    for seed, share in itertools.product(range(5), (0.2, 0.5, 0.8)):
        mask = np.random.default_rng(seed).random(whole.shape) < share
        maze = generate(*SIZES[tiling], method=method, seed=seed, tiling=tiling, mask=mask)
        assert nx.is_tree(maze.to_networkx())
        assert not (mask & whole & maze.blocked).any()
        assert np.array_equal(maze.outside, maze.blocked)
        assert {maze.start, *maze.goals} <= beside_the_paper(maze)
        assert maze.start not in maze.goals
    wayout.write(maze, tmp_path / "maze.json")
    assert wayout.read(tmp_path / "maze.json") == maze


def test_a_mask_in_one_piece_is_kept_and_pieces_get_the_shortest_corridor(each_mode):
    mask = np.ones((5, 9), bool)
    mask[1:4, 3:6] = False
    assert np.array_equal(inside_of(5, 9, mask=mask.astype(int).tolist()), mask)
    mask[:, 3:6] = False
    assert (inside_of(5, 9, mask=mask) & ~mask).sum() == 3
    assert generate(4, seed=1, mask=np.ones((4, 4))) == generate(4, seed=1)


@pytest.mark.parametrize("ends", ["farthest", "random"])
@pytest.mark.parametrize("loops", [0, 1])
def test_loops_and_ends_stay_inside(loops, ends):
    maze = generate(12, seed=1, loops=loops, ends=ends, mask=picture(fill="black"))
    graph = maze.to_networkx()
    assert nx.is_connected(graph)
    assert nx.is_tree(graph) == (not loops)
    steps = nx.shortest_path_length(graph, maze.start, maze.goals[0])
    assert steps == nx.diameter(graph) if ends == "farthest" else steps > 0


def test_wilson_is_uniform_round_a_hole():
    mask = np.ones((3, 4), bool)
    mask[1, 1] = False
    trees = round(nx.number_of_spanning_trees(wayout.Maze(~mask).to_networkx()))
    tiles = wayout.generate_many(100 * trees, 3, 4, seed=1, method="wilson", mask=mask)["tiles"]
    seen = Counter(map(bytes, tiles))
    assert len(seen) == trees
    assert stats.chisquare(list(seen.values())).pvalue > 0.001


@pytest.mark.parametrize(
    ("image", "kind"),
    [
        (picture(fill="black"), "jpeg"),
        (picture(fill="pink"), "png"),
        (picture("L", "black", fill="white"), "png"),
        (picture("1", fill="black"), "bmp"),
        (picture("RGB", "navy", fill="yellow", outline="red", width=4), "gif"),
        (picture("RGBA", (0, 0, 0, 0), fill="white"), "png"),
        (picture(outline="black", width=3), "png"),
        (picture("I;16", 65535, fill=9000), "png"),
        (ImageOps.crop(picture(fill="black"), (20, 20, 119, 19)), "png"),
    ],
)
def test_pictures_as_people_have_them(image, kind, tmp_path):
    image.save(path := tmp_path / f"shape.{kind}")
    rows, cols = np.indices((10, 10))
    for mask in (image, path, str(path), io.BytesIO(path.read_bytes())):
        inside = inside_of(10, mask=mask)
        assert inside[rows + cols < 9].all()
        assert not inside[rows + cols > 9].any()


def test_a_photo_is_turned_upright_and_dust_is_no_part_of_the_shape(tmp_path):
    image, exif = picture(fill="black"), Image.Exif()
    clean = inside_of(11, 10, mask=image)
    image.putpixel((390, 290), (0, 0, 0))
    exif[0x0112] = 3
    image.rotate(180).save(tmp_path / "photo.png", exif=exif)
    assert np.array_equal(inside_of(11, 10, mask=tmp_path / "photo.png"), clean)


@pytest.mark.parametrize("tiling", SIZES)
def test_a_ring_stays_round_and_keeps_its_hole(tiling):
    image = Image.new("L", (300, 500), 255)
    ImageDraw.Draw(image).ellipse((50, 50, 250, 250), outline=0, width=50)
    maze = generate(20, tiling=tiling, mask=image)
    middles = maze.tiling.middles(np.argwhere(~maze.blocked))
    radii = np.hypot(*(middles - np.divide(maze.tiling.extent, 2)).T) / min(maze.tiling.extent)
    assert (radii.min(), radii.max()) == pytest.approx((0.25, 0.5), abs=0.03)


def test_a_round_maze_takes_an_array_as_a_picture():
    image = picture("1", fill="black")
    assert np.array_equal(
        *(inside_of(9, tiling="round", mask=m) for m in (image, ~np.array(image)))
    )


def test_a_word_sets_the_width_and_keeps_its_holes():
    maze = generate(20, seed=1, text="BOB")
    assert 45 < maze.shape[1] < 65
    assert ndimage.label(np.pad(maze.outside, 1, constant_values=True))[1] == 1 + 5
    assert maze.start[1] < 3
    assert maze.goals[0][1] > maze.shape[1] - 6


@pytest.mark.parametrize("letter", "B&g")
def test_letters_are_those_that_pillow_draws(letter, tmp_path):
    font, image = ImageFont.load_default(200), Image.new("L", (300, 300))
    ImageDraw.Draw(image).text((30, 30), letter, 255, font, stroke_width=5)
    (tmp_path / "font.ttf").write_bytes(font.font_bytes)
    for ours in (outlines.letters_of(letter, given) for given in (None, tmp_path / "font.ttf")):
        theirs = np.asarray(image.crop(image.getbbox()).resize(ours.shape[::-1])) > 127
        assert (ours == theirs).mean() > 0.95


@pytest.mark.parametrize("tiling", SIZES)
def test_too_small_a_word_names_a_size_that_works(tiling):
    with pytest.raises(MazeError, match="too small to read") as refusal:
        generate(*SIZES[tiling], tiling=tiling, text="Jo Lindqvist")
    size = map(int, re.findall(r"\d+", str(refusal.value)))
    assert nx.is_tree(generate(*size, tiling=tiling, text="Jo Lindqvist").to_networkx())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"mask": np.ones((3, 4), bool)}, "the mask is 3×4, but the maze 20×20"),
        ({"mask": np.zeros((20, 20), bool)}, "fewer than two cells"),
        ({"mask": np.full((20, 20), 255)}, "array of bool"),
        ({"mask": [[1], [1, 1]]}, "array of bool"),
        ({"mask": "no such.png"}, "No such file"),
        ({"mask": __file__}, "no picture"),
        ({"mask": picture()}, "blank"),
        ({"mask": picture(), "text": "A"}, "leave one out"),
        ({"text": " "}, "1 to 100 characters"),
        ({"text": 7}, "must be a word"),
        ({"text": "A\ue000"}, "no font on this computer"),
        ({"text": "A", "font": __file__}, "cannot read the font"),
        ({"text": "\u200d"}, "blank"),
        ({"font": "a.ttf"}, "only to text"),
        ({"text": "A", "method": "eller"}, "whole rectangles"),
    ],
)
def test_bad_outlines(options, message):
    with pytest.raises(MazeError, match=message):
        generate(20, **options)
