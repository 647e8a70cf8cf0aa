import csv
from collections import Counter

import numpy as np
import pytest
import shapely
from pyproj import CRS

from crownwise.engine.accuracy.evaluation import evaluate
from crownwise.engine.boxes import boxes_around
from crownwise.engine.errors import CrownwiseError
from crownwise.engine.ground import photo_crs
from crownwise.engine.jobs import EvaluateCrowns, Extent, Output
from crownwise.engine.vectors.read import Layer, move_to_crs
from crownwise.worker import run
from support.files import NORTH, UTM, WEST, read_vector, write_vector
from support.jobs import detect, vector


def squares(xs, sides):
    centres = np.column_stack([WEST + np.array(xs), np.full(len(xs), NORTH)])
    return shapely.box(*boxes_around(centres, np.array(sides, float)[:, None]).T)


@pytest.fixture
def predicted(tmp_path):
    return vector(
        write_vector(
            tmp_path / "p.gpkg", squares([0, 20, 40, 60], [5, 6, 7, 4]), score=[0.9, 0.8, 0.7, 0.6]
        )
    )


def test_worked_figures_in_another_crs(predicted, tmp_path):
    truth = move_to_crs(squares([0, 20, 40, 80, 100], [4, 6, 9, 5, 5]), CRS(UTM), CRS(4326))
    reference = vector(write_vector(tmp_path / "r.gpkg", truth, "EPSG:4326"))
    outputs = {
        "matches": Output(str(tmp_path / "m.gpkg")),
        "report": Output(str(tmp_path / "r.html")),
    }
    figures = run(EvaluateCrowns(predicted, reference, **outputs))
    expected = {
        "precision": 3 / 4,
        "recall": 3 / 5,
        "f1": 2 / 3,
        "ap50": 61 / 101,
        "mean_iou": (16 / 25 + 1 + 49 / 81) / 3,
    }
    expected |= {
        "width_bias": -1 / 3,
        "width_mae": 1,
        "width_rmse": (5 / 3) ** 0.5,
        "width_r2": 1 - 5 / (38 / 3),
    }
    assert {name: figures[name] for name in expected} == pytest.approx(expected, abs=2e-3)
    assert Counter(read_vector(tmp_path / "m.gpkg").fields["status"]) == {
        "hit": 3,
        "miss": 2,
        "false alarm": 1,
    }
    assert (tmp_path / "r.html").read_text(encoding="utf-8").count("data:image/png") == 2


def test_field_points_match_by_distance(predicted, tmp_path):
    stems = shapely.centroid(squares([2.5, 23.5, 41], [1] * 3))
    reference = vector(write_vector(tmp_path / "r.gpkg", stems, diameter=["4,5", "6", ""]))
    figures = run(
        EvaluateCrowns(
            predicted, reference, width_field="diameter", report=Output(str(tmp_path / "r.html"))
        )
    )
    assert (figures["recall"], figures["width_bias"]) == pytest.approx((2 / 3, 0.5), abs=0.01)
    assert figures["ap50"] is figures["mean_iou"] is None


def test_outlines_can_differ_where_boxes_agree():
    halves = [
        Layer(np.array([shapely.Polygon([(0, 0), corner, (9, 9)])]), photo_crs(1))
        for corner in ((0, 9), (9, 0))
    ]
    assert (evaluate(*halves, "box").tally.f1, evaluate(*halves, "outline").tally.f1) == (1, 0)


def test_ground_that_was_not_searched_holds_no_misses(survey, tmp_path):
    detect(
        survey["season_a"],
        tmp_path / "c.gpkg",
        extent=Extent([WEST, NORTH - 90, WEST + 50, NORTH], UTM),
    )
    assert (
        run(EvaluateCrowns(vector(tmp_path / "c.gpkg"), vector(survey["crowns"])))["recall"] > 0.8
    )
    with pytest.raises(CrownwiseError, match=r"No crown of far\.gpkg"):
        run(
            EvaluateCrowns(
                vector(tmp_path / "c.gpkg"),
                vector(write_vector(tmp_path / "far.gpkg", squares([900], [4]))),
            )
        )


@pytest.mark.parametrize("seed", range(3))
def test_average_precision_agrees_with_pycocotools(seed):
    from pycocotools.coco import COCO
    from pycocotools.cocoeval import COCOeval

    rng = np.random.default_rng(seed)
    truth = np.hstack([rng.uniform(0, 200, (80, 2)), rng.uniform(8, 30, (80, 2))])
    found, scores = (
        abs(truth[rng.integers(0, 80, 95)] + rng.normal(0, 1.5, (95, 4))),
        rng.random(95),
    )
    coco, common = COCO(), {"image_id": 1, "category_id": 1}
    labels = [
        {**common, "id": i + 1, "bbox": list(box), "area": 1, "iscrowd": 0}
        for i, box in enumerate(truth)
    ]
    coco.dataset = {
        "info": {},
        "images": [{"id": 1}],
        "categories": [{"id": 1}],
        "annotations": labels,
    }
    coco.createIndex()
    theirs = COCOeval(
        coco,
        coco.loadRes([{**common, "bbox": list(b), "score": s} for b, s in zip(found, scores)]),
        "bbox",
    )
    for step in (theirs.evaluate, theirs.accumulate, theirs.summarize):
        step()
    shapes = [
        shapely.box(*boxes[:, :2].T, *(boxes[:, :2] + boxes[:, 2:]).T) for boxes in (found, truth)
    ]
    ours = evaluate(
        Layer(shapes[0], photo_crs(1), {"score": scores}), Layer(shapes[1], photo_crs(1))
    )
    assert (ours.ap50_95, ours.ap50) == pytest.approx(theirs.stats[:2], abs=1e-6)


def test_comparing_and_evaluating_through_qgis(qgis_process, survey, tmp_path):
    seasons = [survey["season_a"], survey["season_b"]]
    best = qgis_process.run(
        "compareseasons", SEASONS=seasons, CROWNS=survey["crowns"], OUTPUT="t.csv", REPORT="r.html"
    )
    with open(tmp_path / "t.csv", encoding="utf-8-sig") as file:
        ranked = {
            (row["season_a"], row["season_b"]): float(row["f1"]) for row in csv.DictReader(file)
        }
    detect(survey["season_a"], tmp_path / "c.gpkg")
    alone = qgis_process.run(
        "evaluatecrowns", PREDICTED="c.gpkg", REFERENCE=survey["crowns"], MATCHES="m.gpkg"
    )
    assert len(ranked) == 3
    assert best["F1"] == max(ranked.values()) == next(iter(ranked.values()))
    assert ranked["sample_season_a.tif", ""] == pytest.approx(alone["F1"], abs=0.01)
    assert ranked["sample_season_b.tif", ""] > 0.75
