"""Each layout, as a real ONNX graph that always reports the same two crowns."""

import numpy as np
import pytest
import shapely

from crownwise.engine.errors import CrownwiseError
from support.files import write_raster
from support.jobs import detect

onnx = pytest.importorskip("onnx")

CENTRES = np.array(
    [
        (150, 160, 40, 60, 0.9),
        (152, 160, 40, 60, 0.6),
        (200, 120, 20, 20, 0.5),
        (120, 120, 9, 9, 0.1),
    ]
)
CORNERS = np.hstack(
    [CENTRES[:, :2] - CENTRES[:, 2:4] / 2, CENTRES[:, :2] + CENTRES[:, 2:4] / 2, CENTRES[:, 4:]]
)


def padded(rows, count):
    return np.pad(rows, ((0, count - len(rows)), (0, 0)))[None]


def with_column(rows, *values):
    return np.hstack([rows, np.tile(values, (len(rows), 1))])


V8, V5 = padded(CENTRES, 8400).transpose(0, 2, 1), padded(with_column(CENTRES, 1), 25200)
END_TO_END = padded(with_column(CORNERS, 0), 300)


def model(path, outputs, metadata, shape=(1, 3, 640, 640), dtype="float32"):
    make = onnx.helper
    values = [
        onnx.numpy_helper.from_array(output.astype(dtype), f"out{i}")
        for i, output in enumerate(outputs)
    ]
    kind = values[0].data_type
    graph = make.make_graph(
        [make.make_node("Constant", [], [value.name], value=value) for value in values],
        "fixed",
        [make.make_tensor_value_info("images", kind, shape)],
        [make.make_tensor_value_info(value.name, kind, value.dims) for value in values],
    )
    built = make.make_model(graph, opset_imports=[make.make_opsetid("", 17)])
    make.set_model_props(built, metadata)
    onnx.save(built, path)
    return str(path)


@pytest.fixture
def run(tmp_path):
    image = write_raster(tmp_path / "a.tif", np.full((3, 256, 256), 90, "uint8"))

    def run(*details, resolution=0.1, **options):
        path = model(tmp_path / "m.onnx", *details, **options)
        return detect(image, tmp_path / "c.gpkg", model=path, model_resolution=resolution)

    return run


@pytest.mark.parametrize(
    ("output", "metadata", "options"),
    [
        (V8, {"names": "{0: 'tree'}", "task": "detect"}, {}),
        (V8, {"imgsz": "[640, 640]"}, {"shape": ("b", 3, "h", "w")}),
        (
            V8,
            {"names": "__import__('os').abort()"},
            {"shape": (2, 3, 640, 640), "dtype": "float16"},
        ),
        (V5, {}, {}),
        (END_TO_END, {}, {}),
        (END_TO_END, {"args": "{'nms': True}"}, {}),
        (
            V5[:, :300],
            {"det_type": '"YOLO_v5_or_v7_default"', "resolution": "10"},
            {"resolution": None},
        ),
    ],
)
def test_layouts(run, output, metadata, options):
    found = run([output], metadata, **options)
    assert found.fields["score"] == pytest.approx([0.5, 0.9], abs=1e-3)
    assert found.fields["width_ns"] == pytest.approx([2, 6], rel=1e-3)
    assert found.fields["width_ew"] == pytest.approx([2, 4], rel=1e-3)


def test_masks_become_outlines_and_classes_a_field(run):
    y, x = np.indices((160, 160)) * 4 + 2
    diamond = 1 - abs(x - 150) / 20 - abs(y - 160) / 30
    rows = np.insert(with_column(CENTRES, 1, *[0] * 31), 4, 0, axis=1)
    outputs = [padded(rows, 8400).transpose(0, 2, 1), np.stack([diamond] * 32)[None]]
    found = run(outputs, {"task": "segment", "names": "{0: 'oak', 1: 'pine'}"})
    fill = shapely.area(found.geometries) / shapely.area(shapely.envelope(found.geometries))
    assert fill == pytest.approx([np.pi / 4, 0.5], abs=0.08)
    assert found.fields["class"].tolist() == ["pine", "pine"]


@pytest.mark.parametrize(
    ("metadata", "options", "message"),
    [
        ({}, {"resolution": None}, "MODEL_RESOLUTION"),
        ({"task": "classify"}, {}, "not a detector"),
        ({}, {"shape": (1, 4, 640, 640)}, "takes 4 bands"),
        ({"det_conf": '"high"'}, {}, "no usable model card"),
    ],
)
def test_what_cannot_run_is_explained(run, metadata, options, message):
    with pytest.raises(CrownwiseError, match=message):
        run([V8], metadata, **options)
