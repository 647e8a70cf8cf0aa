import numpy as np
import pytest
import shapely
from affine import Affine

from crownwise.engine.rasters.grid import Grid
from crownwise.engine.rasters.under_shapes import UnderShapes

GRID = Grid(None, Affine.identity(), 60, 50)


def found(shapes, size):
    under, triples = UnderShapes(np.array(shapes), GRID, size), set()
    for block in under.blocks:
        pixels = under.pixels(block)
        triples |= set(zip(pixels.owners, pixels.rows + block[1], pixels.columns + block[0]))
    return triples


@pytest.mark.parametrize("seed", range(5))
def test_pixels_are_those_whose_centres_are_inside(seed):
    rng = np.random.default_rng(seed)
    discs = shapely.buffer(
        shapely.points(rng.uniform(-5, 65, (3, 20, 2))), rng.uniform(4, 9, (3, 20))
    )
    shapes = shapely.difference(
        discs[0] | discs[1], shapely.buffer(discs[0], -3)
    )  # parts and holes
    rows, columns = np.indices((50, 60))
    inside = shapely.contains_xy(shapes[:, None, None], columns + 0.5, rows + 0.5)
    wanted = set(map(tuple, np.argwhere(inside)))
    for size in (16, 512):
        assert wanted <= found(shapes, size)
        assert len(found(shapes, size) - wanted) <= 1  # a sliver's own pixel


def test_points_and_slivers_get_their_pixel():
    shapes = [shapely.Point(3.9, 7.1), shapely.box(20.1, 5.1, 20.3, 5.3), shapely.Point(-2, 4)]
    assert found(shapes, 16) == {(0, 7, 3), (1, 5, 20)}
