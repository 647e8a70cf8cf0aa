"""What users have stored must open in every later release. Add to these; never change them."""

import pytest
import shapely

from crownwise.engine.detection.card import ModelCard
from support.files import NORTH, WEST, write_vector
from support.jobs import statistics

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
