import copy
from types import SimpleNamespace

import numpy as np
import pytest
import torch

from crownwise.engine.feedback import SILENT
from crownwise.engine.jobs import SHIPPED_MODEL
from crownwise.models.data.sampling import CropSampler, Diet
from crownwise.models.data.scenes import SceneSet
from crownwise.models.fine_tuning import drawn_back
from crownwise.models.job import FINE_TUNING_RATE, train_on
from crownwise.models.shipped.data import load_neon
from crownwise.models.trained import load_model
from crownwise.models.training import Schedule


@pytest.mark.parametrize(("cost", "weight"), [(0.01, 4), (0.05, 5)])
def test_weights_are_drawn_back_unless_that_validates_clearly_worse(cost, weight):
    start, trained = torch.nn.Linear(1, 1), torch.nn.Linear(1, 1)
    start.weight.data[:], trained.weight.data[:] = 1, 5
    lesson = SimpleNamespace(score=lambda network: 0.7 - cost * (5 - network.weight.item()))
    assert drawn_back(trained, start, lesson).weight.item() == weight


@pytest.mark.parametrize("pair_share", [0, 1])
def test_treeless_crops_have_no_labels(labelled, pair_share):
    diet = Diet(pair_share, treeless_share=0.5, shapes=((256, 20),))
    crops = CropSampler([SceneSet([labelled])], diet).batch(np.random.default_rng(0))
    assert {crop.image.shape for crop in crops} == {(3 + 3 * pair_share, 256, 256)}
    assert 5 <= sum(len(crop.table) + len(crop.ignored) == 0 for crop in crops) <= 15


def test_a_model_trained_on_one_forest_still_knows_others(data, labelled, tmp_path):
    model, plots = load_model(SHIPPED_MODEL), load_neon(data / "neon" / "train", years=1)
    splits = {"train": [labelled], "validation": [labelled]}
    schedule = Schedule(
        40, learning_rate=FINE_TUNING_RATE * model.recipe.learning_rate, validations=1
    )
    trained, _ = train_on(copy.deepcopy(model), splits, schedule, tmp_path / "c", SILENT)
    own, others = (
        trained.tally(scenes, iou=iou).average_precision
        - model.tally(scenes, iou=iou).average_precision
        for scenes, iou in (([labelled], 0.75), (plots, 0.4))
    )
    assert own > 0.1
    assert others > -0.1
