from dataclasses import replace

import numpy as np
import pytest
import shapely
import torch

from crownwise.engine.accuracy.matching import match_boxes
from crownwise.engine.detection.outlines import RAYS, outline_rings
from crownwise.engine.feedback import SILENT
from crownwise.engine.jobs import SHIPPED_MODELS
from crownwise.models.crown_lesson import CrownLesson
from crownwise.models.data.sampling import CropSampler, Diet
from crownwise.models.data.scenes import SceneSet
from crownwise.models.networks.base import Blueprint
from crownwise.models.networks.tracer import EDGE_FEATURES, OutlineTracer
from crownwise.models.recipes import RECIPES
from crownwise.models.shipped.outlining import take_over
from crownwise.models.trained import load_model
from crownwise.models.training import Schedule, Trainer


def shape_overlaps(model, scene):
    """Mean IoU of the found shapes, and of ellipses, each drawn in its true crown's box."""
    found = model.find(scene, 1)
    matches = match_boxes(found.boxes, found.scores, scene.boxes)
    hit = (matches >= 0) & np.isfinite(scene.radii[matches, 0])
    truth, *guesses = (
        shapely.polygons(outline_rings(scene.boxes[matches[hit]], radii))
        for radii in (scene.radii[matches[hit]], found.radii[hit], np.ones((hit.sum(), RAYS)))
    )
    return [np.mean(shapely.area(truth & some) / shapely.area(truth | some)) for some in guesses]


def test_fine_tuning_on_polygons_improves_the_outlines(labelled, tmp_path):
    model = load_model(SHIPPED_MODELS["fast"])
    before, ellipse = shape_overlaps(model, labelled)
    sampler = CropSampler([SceneSet([labelled])], Diet(0, shapes=((192, 6),)))
    lesson, schedule = CrownLesson(model, sampler, [labelled]), Schedule(80, validations=1)
    trainer = Trainer(model.network, lesson, replace(schedule, learning_rate=1e-3), tmp_path / "c")
    trainer.run(SILENT)
    after, _ = shape_overlaps(replace(model, network=trainer.average), labelled)
    assert after > max(before, ellipse) + 0.005


def test_a_tracer_leaves_the_scores_and_boxes_alone():
    torch.manual_seed(0)
    plain, traced = (
        RECIPES[name].build(Blueprint()).eval()
        for name in ("crownwise-fast", "crownwise-fast-traced")
    )
    take_over(traced, plain)
    tile = torch.randint(0, 255, (1, 6, 64, 96), dtype=torch.uint8)
    torch.testing.assert_close(traced(tile)[:, :5], plain(tile)[:, :5])


@pytest.mark.parametrize("seed", range(3))
def test_an_outline_depends_only_on_the_edges_around_its_own_crown(seed):
    torch.manual_seed(seed)
    tracer, edges = OutlineTracer(8), torch.randn(2, 40, 50, EDGE_FEATURES)
    box, alone = torch.tensor([[41.0, 62.5, 90.5, 101.0]]), torch.zeros(1, 40, 50, EDGE_FEATURES)
    alone[0, 10:30, 12:32] = edges[1, 11:31, 7:27]
    moved = box + torch.tensor([20, -4, 20, -4])
    torch.testing.assert_close(
        tracer.radii(edges, torch.tensor([1]), box), tracer.radii(alone, torch.tensor([0]), moved)
    )
