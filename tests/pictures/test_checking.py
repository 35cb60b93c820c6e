"""An answer must not rest on a doubtful part of the picture."""

import contextlib
import pickle
from dataclasses import replace

import numpy as np
import pytest
from pictures.studio import Style, encoded, shoot
from pictures.tiles import closed_tiles, thin_walled, tiled, with_gaps
from PIL import Image, ImageDraw, ImageOps

import wayout
from wayout import MazeError, PictureError
from wayout.pictures import read_picture
from wayout.pictures.ends.candidates import candidates_of
from wayout.pictures.plan.doubts import settled_by_grid

OPEN = with_gaps((0, 1), (16, 15))
ROUTE = wayout.solve(OPEN, (0, 1), (16, 15)).cells


def pixel(tile):
    """The (x, y) of a tile in a picture with thin walls."""
    return tuple(31 + 15 * int(n) for n in tile[::-1])


def sealed():
    """The tiles with a wall across the middle of their only route, and that wall."""
    tiles, wall = OPEN.copy(), tuple(ROUTE[len(ROUTE) // 4 * 2])
    tiles[wall] = True
    return tiles, wall


@pytest.mark.parametrize("is_inverted", [False, True])
def test_an_unsolvable_twin_has_no_route(is_inverted):
    image = thin_walled(sealed()[0])
    assert (
        wayout.solve(read_picture(encoded(ImageOps.invert(image) if is_inverted else image)))
        is None
    )


def test_a_walled_in_goal_does_not_move_to_the_floor_beside_it():
    tiles = closed_tiles()
    tiles[14, 15] = tiles[15, 14] = True
    widths = np.resize([2, 7], 17)
    image = tiled(tiles.repeat(widths, 0).repeat(widths, 1), side=1, margin=0)
    ImageDraw.Draw(image).circle((5, 5), 2.5, "green")
    ImageDraw.Draw(image).circle((68, 68), 2.5, "red")
    with contextlib.suppress(PictureError):
        assert wayout.solve(read_picture(encoded(image, "JPEG"))) is None


@pytest.mark.parametrize("width", [1, 4])
def test_a_scratch_is_no_way_through(width):
    tiles, wall = sealed()
    image, (x, y) = thin_walled(tiles), pixel(wall)
    ImageDraw.Draw(image).rectangle((x - 1, y - 1, x + width - 1, y + width - 1), "white")
    with contextlib.suppress(PictureError):
        assert wayout.solve(read_picture(encoded(image))) is None


@pytest.mark.parametrize("shade", [120, 160, 190])
def test_a_fainter_wall_across_the_only_way_is_not_crossed(shade):
    image = Image.blend(thin_walled(sealed()[0]), thin_walled(OPEN), shade / 255)
    with contextlib.suppress(PictureError):
        assert wayout.solve(read_picture(encoded(image))) is None


def test_pale_walls_that_show_as_dashes_are_not_crossed():
    extras = "frame", "page", "jpeg", "turned", "sealed"
    shot = shoot(Style("triangle", "box", 7, 17, 1.6 / 17, "pale", "captions", False, extras), 4114)
    with contextlib.suppress(PictureError):
        assert wayout.solve(read_picture(shot.data)) is None


def test_the_thick_walls_of_a_sealed_maze_in_a_photo_are_no_floor():
    extras = "graph paper", "sealed"
    shot = shoot(Style("square", "cross", 15, 59, 0.65, "grey", photo=True, extras=extras), 6061)
    with contextlib.suppress(PictureError):
        assert wayout.solve(read_picture(shot.data)) is None


@pytest.fixture(scope="module")
def ruled():
    """A maze whose middle row of walls lies under a grey line."""
    image = thin_walled(OPEN)
    ImageDraw.Draw(image).line([(20, 150), (280, 150)], (90, 90, 90), 4)
    return read_picture(encoded(image))


@pytest.mark.parametrize(
    "ask",
    [
        wayout.solve,
        wayout.count_routes,
        lambda maze: wayout.Solver(maze).solve(),
        lambda maze: wayout.solve_many(maze, [(maze.start, maze.goals[0])]),
    ],
)
def test_a_line_over_the_walls_is_pointed_at(ruled, ask):
    with pytest.raises(PictureError, match=r"wall or a gap at 1[45]\d,") as refusal:
        ask(ruled)
    assert refusal.value.picture is ruled.picture
    assert abs(pickle.loads(pickle.dumps(refusal.value)).place[0] - 150) < 5


def test_a_line_that_shuts_in_a_mark_is_pointed_at():
    image = wayout.draw(wayout.generate(8, 8, seed=2))
    middle = image.height // 2
    ImageDraw.Draw(image).line([(0, middle), (image.width, middle)], "grey", 4)
    with pytest.raises(PictureError, match="wall or a gap") as refusal:
        wayout.solve(read_picture(encoded(image)))
    assert abs(refusal.value.place[0] - middle) < 5


def test_the_grid_settles_doubts_that_lie_off_its_lines_or_in_a_wall():
    wall = np.asarray(thin_walled(OPEN))[..., 0] == 0
    floor = np.pad(~wall[30:-30, 30:-30], 30)
    stain, flaw = np.zeros((2, *wall.shape), bool)
    stain[105:107, 100:112] = True
    flaw[30:32, 104:107] = True
    opened, shut = settled_by_grid(floor, wall, stain | flaw, 28, 2)
    assert np.array_equal(opened, stain)
    assert np.array_equal(shut, flaw)


def test_ends_on_one_side_of_the_doubt_are_answered(ruled):
    assert wayout.solve(ruled, ruled.goals[0], pixel(ROUTE[-2])[::-1]).cost < 30


def test_a_changed_maze_is_taken_as_it_is(ruled):
    assert wayout.solve(ruled.with_blocked(ruled.blocked)) is None


def test_a_route_that_is_already_drawn_is_no_wall():
    image = thin_walled(OPEN)
    plain = wayout.solve(read_picture(encoded(image)))
    ImageDraw.Draw(image).line([*map(pixel, ROUTE)], "red", 3)
    route = wayout.solve(read_picture(encoded(image)), *plain.cells[[0, -1]])
    assert route.cost == pytest.approx(plain.cost, rel=0.02)


def test_pillars_stand_however_far_they_are_from_the_walls():
    image = Image.new("L", (120, 120), 255)
    pen = ImageDraw.Draw(image)
    pen.rectangle((10, 10, 109, 109), outline=0, width=2)
    for x, y in np.ndindex(3, 3):
        pen.rectangle((35 + 22 * x, 35 + 22 * y, 41 + 22 * x, 41 + 22 * y), 0)
    route = wayout.solve(read_picture(encoded(image), start=(60, 20), goal=(60, 100)))
    assert route.cost == pytest.approx(80 + 8 * (2**0.5 - 1))


def test_a_hairline_wall_beside_a_filled_cell_stands():
    tiles = closed_tiles()
    widths = np.resize([1, 44], 17)
    image = tiled(tiles.repeat(widths, 0).repeat(widths, 1), side=1, margin=0)
    for corner, colour in (1, "blue"), (316, "red"):
        image.paste(colour, (corner, corner, corner + 44, corner + 44))
    walls = (np.asarray(image) == 0).all(axis=2)
    route = wayout.solve(read_picture(encoded(image)))
    assert not walls[tuple(route.cells.T)].any()
    assert np.allclose(route.cells[[0, -1]].mean(axis=0), 180, atol=3)


def test_a_refusal_carries_the_picture_and_its_candidates():
    maze = read_picture(encoded(thin_walled(with_gaps((0, 1), (16, 15), (7, 0)))))
    with pytest.raises(PictureError) as refusal:
        wayout.solve(maze)
    assert [one.kind for one in refusal.value.picture.candidates] == ["opening"] * 3
    with pytest.raises(MazeError, match="no maze") as refusal:
        read_picture(encoded(Image.linear_gradient("L")))
    assert refusal.value.picture.image.size == (256, 256)


def test_a_mark_outside_the_only_opening_is_an_end():
    image = ImageOps.expand(thin_walled(with_gaps((0, 1))), 20, "white")
    ImageDraw.Draw(image).circle((260, 20), 8, "green")
    ImageDraw.Draw(image).circle((276, 276), 8, "red")
    route = wayout.solve(read_picture(encoded(image)))
    assert np.allclose(route.cells[[0, -1]], [(20, 260), (276, 276)], atol=2)


@pytest.mark.parametrize("is_inverted", [False, True])
def test_corridors_too_fine_for_the_network_are_read_by_their_shades(is_inverted):
    tiles = wayout.generate(130, 130, seed=1).tiles.copy()
    tiles[[0, -1]] = tiles[:, [0, -1]] = True
    tiles[0, 1] = tiles[-1, -2] = False
    walls = tiles.repeat(2, 0).repeat(2, 1)
    maze = read_picture(encoded(Image.fromarray(walls == is_inverted)))
    assert np.array_equal(maze.tiles[1:-1], walls[1:-1])
    assert wayout.solve(maze).cost == pytest.approx(wayout.solve(walls, moves=8).cost, abs=3)


@pytest.mark.parametrize(("rows", "tiling"), [(10, "hex"), (7, "round")])
def test_our_own_solved_drawings_are_solved_again(rows, tiling):
    maze = wayout.generate(rows, seed=1, tiling=tiling)
    plain, again = (
        wayout.solve(read_picture(encoded(wayout.draw(maze, route))))
        for route in (None, wayout.solve(maze))
    )
    assert again.cost == pytest.approx(plain.cost, rel=0.02)


def test_gaps_around_open_ground_are_no_ends_unless_it_is_certainly_a_maze():
    doodle = Image.new("RGB", (300, 300), "white")
    pen = ImageDraw.Draw(doodle)
    for angle in 10, 190:
        pen.arc((20, 20, 280, 280), angle, angle + 165, "black", 5)
    for x, y in np.random.default_rng(20).integers(70, 190, (5, 2)).tolist():
        pen.arc((x, y, x + 40, y + 40), 0, 270, "black", 5)
    for image, sureness, count in (doodle, 0.8, 0), (doodle, 1, 2), (thin_walled(OPEN), 0.8, 2):
        plan = replace(read_picture(encoded(image)).picture.plan, sureness=sureness)
        assert sum(one.kind == "opening" for one in candidates_of(plan)) == count


def test_an_unlikely_maze_needs_plain_walls_for_its_gaps_to_be_ends():
    plan = replace(read_picture(encoded(thin_walled(OPEN))).picture.plan, sureness=0.65)
    assert len(candidates_of(plan)) == 2
    assert not candidates_of(replace(plan, odd=plan.wall))


def test_many_spots_are_no_ends_of_an_unlikely_maze():
    image = thin_walled(closed_tiles())
    for centre in 46, 106, 196, 256:
        ImageDraw.Draw(image).circle((centre, centre), 9, "red")
    plan = read_picture(encoded(image)).picture.plan
    assert [one.is_faint for one in candidates_of(plan)] == [False] * 4
    assert [one.is_faint for one in candidates_of(replace(plan, sureness=0.5))] == [True] * 4
