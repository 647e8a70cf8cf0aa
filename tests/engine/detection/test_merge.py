import numpy as np
import pytest
import shapely

from crownwise.engine.boxes import boxes_around, paired_iou, touching_pairs
from crownwise.engine.detection.findings import Detections
from crownwise.engine.detection.merge import (
    DUPLICATE_IOU,
    merge_tiles,
    suppress_duplicates,
)
from crownwise.engine.detection.outlines import RAYS, outline_rings, radii_of


def survivors(*boxes):
    return suppress_duplicates(np.array(boxes, float), -np.arange(len(boxes))).tolist()


def test_a_chain_of_overlaps_keeps_its_ends():
    assert survivors((0, 0, 10, 10), (4, 0, 14, 10), (8, 0, 18, 10)) == [True, False, True]


def test_a_sapling_under_a_big_tree_survives_but_a_lobe_does_not():
    assert survivors((0, 0, 100, 100), (5, 5, 25, 25), (45, 45, 100, 100)) == [True, True, False]


def test_nothing_caps_the_count():
    centres = np.indices((500, 400)).reshape(2, -1).T * 10.0
    boxes = boxes_around(centres, np.full_like(centres, 11))
    assert suppress_duplicates(boxes, np.ones(len(boxes))).sum() == 200_000


@pytest.mark.parametrize("seed", range(5))
def test_survivors_are_distinct_whatever_the_order(seed):
    rng = np.random.default_rng(seed)
    boxes, scores = (
        boxes_around(rng.uniform(0, 300, (400, 2)), rng.uniform(5, 60, (400, 2))),
        rng.random(400),
    )
    keep, order = suppress_duplicates(boxes, scores), rng.permutation(400)
    assert (suppress_duplicates(boxes[order], scores[order]) == keep[order]).all()
    a, b = touching_pairs(boxes[keep], boxes[keep])
    assert paired_iou(boxes[keep][a], boxes[keep][b])[a != b].max() <= DUPLICATE_IOU


def test_a_crown_wider_than_the_overlap_on_four_tiles_comes_out_once_and_whole():
    crown = np.array([380.0, 370, 640, 650])
    tiles = np.array(
        [(x - 20, y - 20, x + 520, y + 520) for x in (0, 500) for y in (0, 500)], float
    )
    parts = np.hstack([np.maximum(crown[:2], tiles[:, :2]), np.minimum(crown[2:], tiles[:, 2:])])
    found = Detections(
        parts,
        np.array([0.5, 0.6, 0.7, 0.8]),
        np.ones((4, RAYS)),
        np.zeros(4, int),
        np.zeros(4, bool),
        tiles,
    )
    assert merge_tiles(found).boxes.tolist() == [crown.tolist()]


@pytest.mark.parametrize("seed", range(5))
def test_outlines_are_valid_and_fill_their_boxes(seed):
    rng = np.random.default_rng(seed)
    boxes = boxes_around(rng.uniform(0, 99, (200, 2)), rng.uniform(1, 200, (200, 2)))
    outlines = shapely.polygons(outline_rings(boxes, rng.uniform(-0.5, 2, (200, RAYS))))
    assert shapely.is_valid(outlines).all()
    assert shapely.bounds(outlines) == pytest.approx(boxes)


def test_radii_describe_a_shape_but_not_a_box():
    egg = shapely.MultiPoint([(0, 0), (9, 4), (2, 5)]).buffer(3).convex_hull
    radii = radii_of(np.array([egg, egg.envelope]))
    redrawn = shapely.Polygon(outline_rings(np.array([egg.bounds]), radii[:1])[0])
    assert (redrawn & egg).area / (redrawn | egg).area > 0.96
    assert np.isnan(radii[1]).all()
