from dataclasses import replace

import numpy as np
import pytest
import torch

from crownwise.engine import jobs
from crownwise.engine.feedback import SILENT, Feedback
from crownwise.engine.jobs import SHIPPED_MODEL
from crownwise.models.crown_lesson import CrownLesson
from crownwise.models.data.sampling import CropSampler, Diet
from crownwise.models.data.scenes import Scene, SceneSet
from crownwise.models.export import export_model
from crownwise.models.pruning import pruned
from crownwise.models.recipes import RECIPES
from crownwise.models.trained import build_model, carried_over, load_model
from crownwise.models.training import Schedule, Trainer
from support.files import read_raster, read_vector, write_raster
from support.jobs import agreement, detect, raster, recording

SMALL = [name for name in RECIPES if f"{name}-small" not in RECIPES]


def fresh(name, **changes):
    torch.manual_seed(0)
    card = RECIPES[name].blank_card(name, 0.1)
    return build_model(replace(card, recipe=name, box_loss=RECIPES[name].box_loss, **changes))


def train(model, scene, schedule, checkpoint, feedback=SILENT):
    lesson = CrownLesson(
        model, CropSampler([SceneSet([scene])], model.recipe.diet), [corner(scene)]
    )
    trainer = Trainer(model.network, lesson, schedule, checkpoint)
    trainer.run(feedback)
    return replace(model, network=trainer.average)


def corner(scene, side=384):
    inside = (scene.boxes[:, 2:] < side + 10).all(axis=1)
    images = [image[:side, :side] for image in scene.seasons]
    return Scene("corner", images, scene.boxes[inside], scene.radii[inside], scene.classes[inside])


def test_the_toolbox_offers_every_recipe():
    behind_the_shipped = {
        "crownwise-accurate",
        "crownwise-accurate-traced",
        "crownwise-fast-traced",
    }
    assert {*jobs.RECIPES, *behind_the_shipped} == set(RECIPES)


def test_the_shipped_onnx_is_the_shipped_torch_network(labelled, survey, clean, tmp_path):
    export_model(load_model(SHIPPED_MODEL), [labelled], tmp_path / "m.onnx")
    again = detect(survey["season_a"], tmp_path / "c.gpkg", model=str(tmp_path / "m.onnx"))
    assert agreement(again, clean) > 0.97  # Each is rounded to 8 bits in its own way.


def test_the_same_season_twice_is_one_season():
    network, tile = (
        load_model(SHIPPED_MODEL).network.eval(),
        torch.randint(0, 255, (2, 3, 64, 96), dtype=torch.uint8),
    )
    assert torch.allclose(network(tile), network(tile.repeat(1, 2, 1, 1)), atol=1e-4)
    assert torch.allclose(network(tile), network.final_maps(tile), atol=1e-4)
    assert torch.allclose(network(tile), network.final_maps(tile.repeat(1, 2, 1, 1)), atol=1e-3)


def test_changing_the_classes_keeps_the_crowns(labelled):
    start = load_model(SHIPPED_MODEL)
    three = carried_over(start, replace(start.card, classes=["a", "b", "c"]))
    two = carried_over(three, replace(start.card, classes=["x", "y"]))
    assert two.network.head.out_channels == start.network.head.out_channels + 2 * 4
    assert two.find(corner(labelled), 1).boxes == pytest.approx(
        start.find(corner(labelled), 1).boxes, abs=1e-3
    )


@pytest.mark.parametrize("diet", [Diet(), Diet(mosaic_share=1)])
def test_labels_follow_the_pixels_through_augmentation(diet):
    y, x = np.indices((500, 500)) + 0.5
    bright = ((x - 250) / 40) ** 2 + ((y - 240) / 20) ** 2 < 1
    image = np.repeat(np.where(bright, 240, 4).astype("uint8")[..., None], 3, axis=2)
    scene = Scene("one", [image], np.array([[210.0, 220, 290, 260]]), np.ones((1, 16)), np.zeros(1))
    sampler, overlaps = CropSampler([SceneSet([scene])], diet), []
    for crop in (crop for seed in range(10) for crop in sampler.batch(np.random.default_rng(seed))):
        for left, top, right, bottom in (
            crop.table[np.isfinite(crop.table[:, 4]), :4].round().astype(int)
        ):
            is_bright = crop.image[:3, top:bottom, left:right].mean(axis=0) > 100
            overlaps.append(
                is_bright.mean() * is_bright.any(axis=0).mean() * is_bright.any(axis=1).mean()
            )
    assert len(overlaps) > 20
    assert 0.65 < np.median(overlaps) < 0.8  # An ellipse fills up to π/4 of its box.


@pytest.mark.parametrize("name", SMALL)
def test_every_recipe_trains_exports_and_detects(labelled, survey, tmp_path, name):
    model = fresh(name, classes=["conifer", "broadleaf"])
    crops = CropSampler([SceneSet([labelled])], model.recipe.diet).batch(np.random.default_rng(1))[
        :2
    ]
    model.network.train().loss(
        model.as_input(np.stack([crop.image for crop in crops])), model.network.targets(crops)
    ).backward()
    assert all(
        weights.grad.isfinite().all()
        for weights in model.network.parameters()
        if weights.grad is not None
    )
    for key, bias in model.network.state_dict().items():
        if key.endswith(("score.2.bias", "head.bias")):
            # So that an untrained head, which is flat, has crowns for the parity check.
            is_own = name.startswith("crownwise")
            bias[: 4 if model.recipe.in_8_bits else 1] = -1.2 if is_own else -2.9
    export_model(model, [labelled], tmp_path / "m.onnx")
    small = write_raster(tmp_path / "a.tif", read_raster(survey["season_a"])[0][:, :200, :300])
    nir = raster(survey["multispectral"]) if model.card.needs_infrared else None
    found = detect(
        small,
        tmp_path / "c.gpkg",
        model=str(tmp_path / "m.onnx"),
        nir=nir,
        align=False,
        confidence=0.05,
    )
    assert len(found)
    assert set(found.fields["class"]) <= {"conifer", "broadleaf"}


@pytest.mark.parametrize(
    "name",
    [pytest.param(n, marks=() if n == "crownwise-fast" else pytest.mark.slow) for n in SMALL],
)
def test_a_recipe_learns_from_nothing(labelled, tmp_path, name):
    steps, rate = (70, 1e-2) if name.startswith("crownwise") else (120, RECIPES[name].learning_rate)
    model = train(
        fresh(name),
        labelled,
        Schedule(steps, learning_rate=rate, validations=1),
        tmp_path / "checkpoint",
    )
    assert model.tally([labelled]).average_precision > 0.4


def test_a_step_that_overflows_changes_no_weight(tmp_path):
    class Overflowing:
        def batch(self, rng):
            return torch.ones(1, 2)

        def loss(self, network, batch):
            return network(batch).sum() * torch.inf

        def score(self, network):
            return 0.0

    network = torch.nn.Linear(2, 1)
    before = network.weight.detach().clone()
    Trainer(network, Overflowing(), Schedule(2, validations=1), tmp_path / "c").run(SILENT)
    assert torch.equal(network.weight.cpu(), before)


def test_a_resumed_run_ends_where_an_unbroken_one_does(labelled, tmp_path):
    def interrupt(event):
        if event.get("fraction", 0) > 0.5:
            raise KeyboardInterrupt

    schedule = Schedule(4, validations=2)
    unbroken = train(fresh("crownwise-fast"), labelled, schedule, tmp_path / "a")
    with pytest.raises(KeyboardInterrupt):
        train(fresh("crownwise-fast"), labelled, schedule, tmp_path / "b", Feedback(interrupt))
    feedback, messages = recording()
    resumed = train(fresh("crownwise-fast"), labelled, schedule, tmp_path / "b", feedback)
    assert messages[0] == "Going on from step 2."
    torch.testing.assert_close(resumed.network.state_dict(), unbroken.network.state_dict())


@pytest.mark.parametrize(
    "name",
    ["crownwise", "crownwise-fast", "crownwise-fast-traced", "yolo11n", "yolov8-dualfusion-small"],
)
def test_a_pruned_model_is_smaller_and_loads_again(labelled, tmp_path, name):
    model = fresh(name)
    for layer in model.network.modules():
        if isinstance(layer, torch.nn.BatchNorm2d):
            torch.nn.init.uniform_(layer.weight)
    smaller = pruned(model, 0.2, [SceneSet([labelled])])
    export_model(smaller, [labelled], tmp_path / "m.onnx", compact=True)
    loaded = load_model(tmp_path / "m.onnx")
    assert 0.7 < loaded.parameters / model.parameters <= 0.8
    assert pruned(loaded, 0.1, [SceneSet([labelled])]).parameters <= 0.9 * loaded.parameters


def test_fine_tuning_learns_classes(labelled, survey, tmp_path):
    species = read_vector(survey["crowns"]).fields["species"]
    scene = replace(labelled, classes=np.isin(species, ("oak", "birch")).astype(float))
    start = load_model(jobs.SHIPPED_MODELS["fast"])
    model = carried_over(start, replace(start.card, classes=["conifer", "broadleaf"]))
    best = train(model, scene, Schedule(60, learning_rate=1e-3, validations=1), tmp_path / "c")
    right, found = (
        best.tally([scene], by_class=strict).above(0.4).hits.sum() for strict in (True, False)
    )
    commonest = max(scene.classes.mean(), 1 - scene.classes.mean())
    assert right / found > commonest + 0.05
