"""The true crowns, zones and stands of a simulated forest."""

from __future__ import annotations

import cv2
import numpy as np
import shapely
from scipy import ndimage

from ..arrays import Array
from ..inventory.measure import measure_crowns
from ..rasters.grid import Grid
from ..vectors.read import Layer
from ..zones.schemes import PRESETS
from .forest import DEAD, SPECIES, Forest

ZONES = PRESETS["forest"].names
SAMPLES_PER_ZONE = 40
SAMPLE_RADIUS_PX = 3
TOP_RADIUS_PX = 7


def true_crowns(forest: Forest, grid: Grid) -> Layer:
    """The part of each crown that is seen from above."""
    trees, outlines, heights = [], [], []
    for tree, window in enumerate(ndimage.find_objects(forest.owner + 1)):
        if window is None:
            continue
        seen = forest.owner[window] == tree
        closed = cv2.morphologyEx(
            np.pad(seen, 4).view(np.uint8), cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8)
        )
        contours, _ = cv2.findContours(closed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        points = max(contours, key=cv2.contourArea)[:, 0] + (
            window[1].start - 3.5,
            window[0].start - 3.5,
        )
        if seen.sum() > 50:
            trees.append(tree)
            outlines.append(
                shapely.LineString(np.vstack([points, points[:1]])).buffer(0.5).exterior
            )
            heights.append(forest.canopy[window][seen].max())
    polygons = shapely.transform(shapely.simplify(shapely.polygons(outlines), 0.5), grid.to_map)
    fields = {
        "tree_id": np.arange(1, len(trees) + 1),
        "species": np.array([kind.name for kind in SPECIES], object)[forest.species[trees]],
        "height_m": np.array(heights, float).round(2),
        **measure_crowns(polygons, grid.crs),
        "on_edge": ~shapely.contains(grid.padded(-1).footprint, polygons),
    }
    return Layer(polygons, grid.crs, fields, surveyed=grid.footprint)


def zone_samples(forest: Forest, sun: Array, grid: Grid) -> Layer:
    """Small discs that each lie wholly in one structural zone."""
    rng, zones = np.random.default_rng([forest.seed, 3]), _zones(forest, sun)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * SAMPLE_RADIUS_PX + 1,) * 2)
    centres, codes = [], []
    for code in range(1, len(ZONES) + 1):
        places = np.argwhere(cv2.erode((zones == code).view(np.uint8), disc))[:, ::-1]
        chosen = places[rng.permutation(len(places))[:SAMPLES_PER_ZONE]]
        centres.append(chosen + 0.5)
        codes += [code] * len(chosen)
    discs = shapely.buffer(shapely.points(np.vstack(centres)), SAMPLE_RADIUS_PX, quad_segs=4)
    fields = {"code": np.array(codes), "zone": np.array(ZONES, object)[np.array(codes) - 1]}
    return Layer(shapely.transform(discs, grid.to_map), grid.crs, fields)


def _zones(forest: Forest, sun: Array) -> Array:
    in_crown = forest.owner >= 0
    rows, columns = np.indices(in_crown.shape)
    tops = forest.tops[forest.owner]
    at_top = np.hypot(columns - tops[..., 0], rows - tops[..., 1]) <= TOP_RADIUS_PX
    lit = cv2.GaussianBlur(sun, (0, 0), 2) > 0.5
    dead = in_crown & (forest.species[forest.owner] == DEAD)
    return np.select([dead, in_crown & at_top, in_crown & lit, in_crown, ~lit], [2, 1, 3, 4, 5], 6)


def stands(grid: Grid) -> Layer:
    limits = np.array([0, 0.42, 0.58, 1]) * grid.width
    strips = shapely.box(limits[:-1], 0, limits[1:], grid.height)
    names = np.array(["Conifers", "Mixed", "Broadleaves"], object)
    return Layer(shapely.transform(strips, grid.to_map), grid.crs, {"stand": names})
