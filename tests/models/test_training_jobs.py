import shutil

import pytest
import shapely

from crownwise.engine.errors import CrownwiseError
from crownwise.engine.feedback import Feedback
from crownwise.engine.jobs import SHIPPED_MODEL, Output, TrainDetector, TrainingData
from crownwise.worker import run
from support.files import read_vector
from support.jobs import agreement, detect, raster, recording, vector


def job(survey, folder, **options):
    data = TrainingData(raster(survey["season_a"]), crowns=vector(survey["crowns"]))
    return TrainDetector(data, Output(str(folder / "m.onnx")), **{"minutes": 0.05, **options})


def test_training_and_pruning_through_qgis(qgis_process, survey, tmp_path):
    data = {
        "SEASON_A": survey["season_a"],
        "SEASON_B": survey["season_b"],
        "CROWNS": survey["crowns"],
        "CLASS_FIELD": "species",
    }
    trained = qgis_process.run(
        "traindetector", **data, MINUTES=0.25, MODEL="m.onnx", REPORT="r.html"
    )
    smaller = qgis_process.run(
        "prunedetector", **data, MINUTES=0.1, MODEL="m.onnx", OUTPUT="p.onnx"
    )
    found, truth = (
        detect(survey["season_a"], tmp_path / "c.gpkg", model=str(tmp_path / "m.onnx")),
        read_vector(survey["crowns"]),
    )
    assert min(trained["F1"], agreement(found, truth)) > 0.8
    assert set(found.fields["class"]) <= set(truth.fields["species"])
    assert shapely.is_valid(found.geometries).all()
    assert smaller["PARAMETERS"] <= 0.85 * trained["PARAMETERS"]
    assert "F1 before" in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_a_stopped_run_writes_nothing_and_is_resumed(survey, tmp_path):
    def stop(event):
        if event.get("fraction", 0) > 0.3 and list((tmp_path / "waiting").iterdir()):
            raise KeyboardInterrupt

    training = job(survey, tmp_path, checkpoints=str(tmp_path / "waiting"), minutes=0.1)
    with pytest.raises(KeyboardInterrupt):
        run(training, Feedback(stop))
    assert [path.name for path in tmp_path.iterdir()] == ["waiting"]
    feedback, messages = recording()
    run(training, feedback)
    assert any(text.startswith("Going on from step") for text in messages)
    assert sorted(path.name for path in tmp_path.rglob("*")) == [
        "m.onnx",
        "m.safetensors",
        "waiting",
    ]


def test_the_start_needs_its_weights_and_is_not_overwritten(survey, tmp_path):
    alone = shutil.copy(SHIPPED_MODEL, tmp_path / "alone.onnx")
    with pytest.raises(CrownwiseError, match=r"alone\.safetensors is missing"):
        run(job(survey, tmp_path, start=str(alone)))
    with pytest.raises(CrownwiseError, match="already an input"):
        run(job(survey, tmp_path, start=str(alone.rename(tmp_path / "m.onnx"))))
