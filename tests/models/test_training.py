import numpy as np
import pytest

from crownwise.engine.detection.card import ModelCard
from crownwise.engine.feedback import SILENT, Feedback
from crownwise.engine.jobs import SHIPPED_MODEL
from support.files import read_vector
from support.jobs import agreement, detect, raster

torch = pytest.importorskip("torch")

from safetensors.torch import load_file  # noqa: E402

from crownwise.models.data.sampling import CropSampler  # noqa: E402
from crownwise.models.data.scenes import Scene, SceneSet, load_photo, load_scene  # noqa: E402
from crownwise.models.export import export_model  # noqa: E402
from crownwise.models.network import CrownNetwork  # noqa: E402
from crownwise.models.training import Schedule, Trainer, tally_scenes  # noqa: E402


@pytest.fixture(scope="module")
def labelled(survey):
    return load_scene(
        [raster(survey["season_a"]), raster(survey["season_b"])], read_vector(survey["crowns"]), 0.1
    )


@pytest.fixture
def shipped():
    network = CrownNetwork(pretrained=False)
    network.load_state_dict(load_file(SHIPPED_MODEL.with_suffix(".safetensors")))
    return network.eval()


def fresh_trainer(steps, checkpoint, **options):
    torch.manual_seed(0)
    return Trainer(CrownNetwork(pretrained=False), Schedule(steps, **options), checkpoint)


def test_the_shipped_onnx_is_the_shipped_torch_network(shipped, labelled, survey, clean, tmp_path):
    card = ModelCard("again", 0.1, threshold=float(clean.fields["score"].min()) - 2e-4)
    export_model(shipped, card, labelled, tmp_path / "m.onnx")
    again = detect(survey["season_a"], tmp_path / "c.gpkg", model=str(tmp_path / "m.onnx"))
    assert agreement(again, clean) == 1
    assert again.fields["score"] == pytest.approx(clean.fields["score"], abs=2e-4)


def test_the_same_season_twice_is_one_season(shipped):
    tile = torch.randint(0, 255, (2, 3, 64, 96), dtype=torch.uint8)
    assert torch.allclose(shipped(tile), shipped(tile.repeat(1, 2, 1, 1)), atol=1e-4)


def test_labels_follow_the_pixels_through_augmentation():
    y, x = np.indices((500, 500)) + 0.5
    bright = ((x - 250) / 40) ** 2 + ((y - 240) / 20) ** 2 < 1
    image = np.repeat(np.where(bright, 220, 20).astype("uint8")[..., None], 3, axis=2)
    sampler = CropSampler(
        [SceneSet([Scene("one", [image], np.array([[210.0, 220, 290, 260]]), np.ones((1, 16)))])]
    )
    errors = []
    for crop in (crop for seed in range(6) for crop in sampler.batch(np.random.default_rng(seed))):
        if len(crop.boxes) and not np.isnan(crop.radii).any():
            grey = crop.image[:3].mean(axis=0)
            rows, columns = np.nonzero(grey > (grey.max() + np.median(grey[grey > 0])) / 2)
            errors.append(
                abs(
                    crop.boxes[0] - [columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]
                ).max()
            )
            assert crop.radii == pytest.approx(1, abs=0.35)
    assert len(errors) > 20
    assert np.percentile(errors, 80) < 1.5


def test_a_network_learns_from_nothing(labelled, tmp_path):
    trainer = fresh_trainer(70, tmp_path / "checkpoint", learning_rate=1e-2)
    network = trainer.run(CropSampler([SceneSet([labelled])]), [labelled], SILENT)
    assert tally_scenes(network, [labelled], seasons=1).average_precision > 0.4


def test_a_resumed_run_ends_where_an_unbroken_one_does(labelled, tmp_path):
    def interrupt(event):
        if event.get("fraction", 0) > 0.5:
            raise KeyboardInterrupt

    sampler = CropSampler([SceneSet([labelled])])
    unbroken = fresh_trainer(4, tmp_path / "a", validate_every=2)
    unbroken.run(sampler, [labelled], SILENT)
    with pytest.raises(KeyboardInterrupt):
        fresh_trainer(4, tmp_path / "b", validate_every=2).run(
            sampler, [labelled], Feedback(interrupt)
        )
    resumed = fresh_trainer(4, tmp_path / "b", validate_every=2)
    assert resumed.progress.step == 2
    resumed.run(sampler, [labelled], SILENT)
    torch.testing.assert_close(resumed.average.state_dict(), unbroken.average.state_dict())


def test_yolo_and_voc_labels_land_on_the_same_pixels(tmp_path):
    import cv2

    cv2.imwrite(str(tmp_path / "p.png"), np.full((100, 200, 3), 150, "uint8"))
    (tmp_path / "p.txt").write_text("0 0.25 0.3 0.1 0.2\n0 1.0 0.5 0.2 0.2\n")
    boxes = "".join(
        f"<object><bndbox><xmin>{x0}</xmin><ymin>{y0}</ymin><xmax>{x1}</xmax><ymax>{y1}</ymax></bndbox></object>"
        for x0, y0, x1, y1 in [(40, 20, 60, 40), (180, 40, 220, 60)]
    )
    (tmp_path / "p.xml").write_text(f"<annotation>{boxes}</annotation>")
    for labels in ("p.txt", "p.xml"):
        scene = load_photo(tmp_path / "p.png", tmp_path / labels, pixel_size=0.05, resolution=0.1)
        assert scene.boxes == pytest.approx(np.array([[20, 10, 30, 20], [90, 20, 100, 30]]))
