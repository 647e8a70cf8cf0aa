import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper

from crownwise.engine.accuracy.matching import Tally
from crownwise.engine.detection.detector import Detector
from crownwise.engine.detection.findings import decode_crowns
from crownwise.engine.errors import CrownwiseError, OutOfMemoryError
from crownwise.engine.feedback import SILENT
from crownwise.engine.gpu import for_gpu
from crownwise.engine.jobs import SHIPPED_MODEL
from crownwise.engine.runtime import EXTERNAL_DATA, Session
from support.onnx_models import credulous, load_shipped, with_card


@pytest.mark.parametrize("in_half_precision", [False, True])
@pytest.mark.parametrize("bands", [3, 6])
def test_the_model_for_a_gpu_finds_the_same_crowns(scene, in_half_precision, bands):
    pair = np.concatenate([scene[0][:, :512, :640], scene[0][:, 3:515, 4:644]])
    tile, content = pair[None, :bands], SHIPPED_MODEL.read_bytes()
    rewritten = for_gpu(content, in_half_precision)
    a, b = (
        decode_crowns(Session(SHIPPED_MODEL, "cpu", content=c).run(tile)[0], 0.4)
        for c in (content, rewritten)
    )
    assert Tally.of_boxes(a.boxes, a.scores, b.boxes).f1 > 0.96
    assert "QuantizeLinear" not in {
        node.op_type for node in onnx.load_from_string(rewritten).graph.node
    }


def test_a_batch_gives_each_tile_its_own_crowns(scene):
    tiles, detector = (
        [scene[0][:, :320, :320], scene[0][:, 320:640, :320]],
        Detector(None, "cpu", SILENT),
    )
    single = detector.detect(tiles, 0.4)
    detector.batch = 4
    for alone, together in zip(single, detector.detect(tiles, 0.4)):
        assert len(alone.boxes) > 10
        assert together.boxes == pytest.approx(alone.boxes, abs=1e-3)


def test_a_batch_filled_out_to_an_earlier_shape_finds_the_same(scene):
    tile, detector = (
        np.pad(scene[0][:, :224, :224], ((0, 0), (96, 96), (96, 96))),
        Detector(None, "cpu", SILENT),
    )
    (alone,) = detector.detect([tile], 0.38)
    detector.batch, detector.keeps_shape = 4, True
    detector.detect([np.zeros((6, 512, 640), np.uint8)] * 2, 0.4)
    (filled,) = detector.detect([tile], 0.38)
    for one, other in ((alone, filled), (filled, alone)):
        sure = one.boxes[one.scores > 0.4]  # A score may cross a threshold by a hair.
        assert len(sure) > 10
        assert Tally.of_boxes(other.boxes, other.scores, sure).recall == 1


def greedy_model(path, most):
    """The shipped model, asking for a petabyte whenever a batch has more than `most` tiles."""
    model = load_shipped()
    constants = {"most": [most], "none": [0], "peta": [10**15]}
    model.graph.initializer.extend(
        helper.make_tensor(k, TensorProto.INT64, [1], v) for k, v in constants.items()
    )
    steps = [
        ("Sub", ["tiles", "most"], "over"),
        ("Max", ["over", "none"], "extra"),
        ("Mul", ["extra", "peta"], "size"),
        ("ConstantOfShape", ["size"], "waste"),
    ]
    model.graph.node.append(helper.make_node("Shape", ["images"], ["tiles"], end=1))
    model.graph.node.extend(helper.make_node(kind, inputs, [name]) for kind, inputs, name in steps)
    model.graph.output.append(helper.make_tensor_value_info("waste", TensorProto.FLOAT, None))
    onnx.save(model, path)
    return Detector(path, "cpu", SILENT)


def test_running_out_of_memory_lowers_the_batch(scene, tmp_path):
    tiles, detector = [scene[0][:, :128, :128]] * 4, greedy_model(tmp_path / "m.onnx", most=2)
    detector.batch = 4
    assert (len(detector.detect(tiles, 0.4)), detector.batch) == (4, 2)
    with pytest.raises(OutOfMemoryError, match="too little memory"):
        greedy_model(tmp_path / "m.onnx", most=0).detect(tiles, 0.4)


def test_a_model_cannot_name_other_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    onnx.save(load_shipped(), tmp_path / "m.onnx", save_as_external_data=True, location="weights")
    with pytest.raises(CrownwiseError, match="keeps its weights in other files"):
        Session(tmp_path / "m.onnx", "cpu")
    assert EXTERNAL_DATA.search(b"\x0a\x88\x80\x00location")  # the same key, with a padded length


def test_the_word_location_in_a_card_is_harmless(tmp_path):
    assert (
        Detector(with_card(tmp_path / "m.onnx", name="location"), "cpu", SILENT).card.name
        == "location"
    )


def test_blank_ground_gives_the_tracer_no_work():
    (rows,) = Session(SHIPPED_MODEL, "cpu").run(np.zeros((1, 3, 1344, 1344), np.uint8))
    assert len(rows) < 2000  # of 28,000 cells that are as high as any neighbour


def test_faint_peaks_on_flat_ground_give_the_tracer_no_work(tmp_path):
    session = Session(credulous(tmp_path / "m.onnx", logits=3.2), "cpu")
    (rows,) = session.run(np.zeros((1, 3, 1344, 1344), np.uint8))
    assert len(rows) < 2000
