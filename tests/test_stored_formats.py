"""What users have stored must open in every later release. Add to these; never change them."""

import numpy as np
import pytest
import rasterio
import shapely

from crownwise.engine.detection.card import ModelCard
from crownwise.engine.maps.card import MapCard
from crownwise.engine.rasters.patch import Patch
from crownwise.engine.zones.features import Features
from support.files import NORTH, WEST, write_raster, write_vector
from support.jobs import statistics, tops

CARD_1 = """{"name": "mine", "resolution": 0.05, "threshold": 0.4, "format_version": 1,
"task": "detect", "layout": "crowns", "bands": ["red", "green", "blue"], "seasons": [1, 2],
"scaling": "bytes", "tile_size": 1536, "halo": 128, "stride": 16, "typical_crown_px": 45.0,
"classes": ["oak", "pine"], "recipe": "crownwise", "box_loss": "giou",
"training_data": ["300 crowns labelled by the user"], "scores": {"test_f1": 0.7}}"""
SURVEYED_1 = """{"version": 1, "crs": "EPSG:32633", "polygon":
"POLYGON ((500000 5400000, 500200 5400000, 500200 5400100, 500000 5400100, 500000 5400000))"}"""


def test_model_card_1():
    card = ModelCard.from_metadata({"crownwise": CARD_1}, "mine.onnx")
    assert (card.resolution, card.classes, card.recipe) == (0.05, ["oak", "pine"], "crownwise")


def test_surveyed_ground_1(tmp_path):
    crowns = write_vector(tmp_path / "c.shp", [shapely.box(WEST, NORTH, WEST + 4, NORTH + 4)])
    (tmp_path / "c.shp.surveyed").write_text(SURVEYED_1)
    assert statistics(crowns)["surveyed_ha"] == pytest.approx(2, rel=1e-3)


LEGEND_1 = """{"codes": [1, 3], "names": ["Apex", "Gap"], "colours": ["#f03b20", "#26384a"], "top": 3,
"dead": null, "dead_top": null}"""
FEATURES_1 = [0.6253, 0.6116, 0.0136, 0.5606, 0.051, 0.503, 0.0576, 0.0109, 0.2116, 0.0106, -0.1225]
MAP_CARD_1 = """{"name": "mine", "task": "zones", "recipe": "neighbourhood", "resolution": 0.2,
"bands": ["red", "green", "blue"], "limits": [[0, 255], [0, 255], [0, 255]], "halo": 29, "align": false,
"percentiles": [0.5, 99.5], "format_version": 1, "training_data": [], "scores": {}, "legend": """


def test_map_card_1_and_the_features_that_its_forest_reads():
    card = MapCard.from_metadata({"crownwise": MAP_CARD_1 + LEGEND_1 + "}"}, "zones", "mine.onnx")
    features = Features(card.bands, card.resolution, card.recipe)
    bands, rows, columns = np.indices((3, 59, 59))
    image = (np.sin(rows / 5 + bands) * np.cos(columns / 7) / 2 + 0.5).astype(np.float32)
    values = features.of(Patch(image, np.ones((59, 59), bool)))
    assert (features.halo, values.shape) == (card.halo, (40, 1, 1))
    assert values.ravel()[[*range(10), 30]] == pytest.approx(FEATURES_1, abs=1e-4)


def test_map_legend_1(tmp_path):
    codes = np.ones((1, 50, 50), "uint8")
    codes[0, 20:30, 20:30] = 3
    with rasterio.open(write_raster(tmp_path / "z.tif", codes), "r+") as dataset:
        dataset.update_tags(CROWNWISE_LEGEND=LEGEND_1)
    assert tops(tmp_path / "z.tif", tmp_path / "t.gpkg").geometries[0].x == WEST + 2.5
