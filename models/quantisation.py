"""Turns a detector's convolutions to 8 bits, which doubles its speed on a CPU."""

from __future__ import annotations

import copy
import logging
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import numpy_helper

from ..engine.arrays import Array
from ..engine.runtime import CPU, load_runtime
from .networks.base import BYTE_MEAN, BYTE_SPREAD
from .tracing import started

QUANTISED = ("Add", "Clip", "Conv", "Relu", "Resize")
HEAD = "/head/"
# One scale for the head's scores, reaches and radii would be too coarse for each.
KEPT_FLOAT = (HEAD, "/fuse/", "/consensus/")


class _Examples:
    def __init__(self, tiles: Sequence[Array]) -> None:
        self._tiles = iter(tiles)

    def get_next(self) -> dict[str, Array] | None:
        tile = next(self._tiles, None)
        return None if tile is None else {"images": tile[None]}


def quantised(graph: onnx.ModelProto, tiles: Sequence[Array], clipped: bool) -> onnx.ModelProto:
    """`tiles` set the range of each layer's values: their extremes or, if `clipped`, their usual."""
    runtime: Any = load_runtime()
    from onnxruntime import quantization

    with tempfile.TemporaryDirectory() as scratch, _without_advice():
        given, folded, result = (str(Path(scratch) / f"{name}.onnx") for name in "abc")
        onnx.save(graph, given)
        options = runtime.SessionOptions()
        options.graph_optimization_level = runtime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.optimized_model_filepath = folded
        runtime.InferenceSession(given, options, providers=[CPU])
        plain = onnx.load(folded)
        full_range = {"axis": 0, "quant_type": quantization.QuantType.QInt8, "reduce_range": False}
        overrides: dict[str, Any] = {name: [dict(full_range)] for name in _depthwise(plain)}
        as_given = {"scale": np.array(1 / BYTE_SPREAD, "f"), "zero_point": np.array(BYTE_MEAN, "B")}
        overrides[_first_convolution(plain).input[0]] = [as_given]
        quantization.quantize_static(
            folded,
            result,
            _Examples(tiles),
            per_channel=True,
            # Without VNNI, processors overflow on 8-bit weights in all but depthwise kernels.
            reduce_range=True,
            activation_type=quantization.QuantType.QUInt8,
            op_types_to_quantize=list(QUANTISED),
            nodes_to_quantize=_trunk(plain),
            extra_options={
                "TensorQuantOverrides": overrides,
                "QDQKeepRemovableActivations": True,  # A GPU drops what stands in for them.
                "CalibMovingAverage": clipped,
                "CalibMovingAverageConstant": 0.05,
            },
        )
        rounded = onnx.load(result)
    del rounded.opset_import[:]  # The folding lists this runtime's own, which older ones refuse.
    rounded.opset_import.extend(graph.opset_import)
    _pass_bytes_straight_in(rounded)
    _refit_head(rounded, plain, tiles)
    return rounded


@contextmanager
def _without_advice() -> Iterator[None]:
    """The quantiser logs hints for programmers, which users would see."""
    logging.disable(logging.WARNING)
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)


def _first_convolution(model: onnx.ModelProto) -> onnx.NodeProto:
    first: onnx.NodeProto = next(node for node in model.graph.node if node.op_type == "Conv")
    return first


def _pass_bytes_straight_in(rounded: onnx.ModelProto) -> None:
    """Normalising the image and rounding it again would only give its bytes back.

    They get a fourth band, with no weight: ONNX Runtime's quick kernels need a multiple of four.
    """
    graph, makers = rounded.graph, {n: node for node in rounded.graph.node for n in node.output}
    image, kernel = (makers[name] for name in _first_convolution(rounded).input[:2])
    source = image.input[0]
    for _ in ("QuantizeLinear", "Mul", "Sub", "Cast"):
        graph.node.remove(makers[source])
        source = makers[source].input[0]
    image.input[0] = "four_bands"
    widen = onnx.helper.make_node("Gather", [source, "band_order"], ["four_bands"], axis=1)
    graph.node.insert(list(graph.node).index(image), widen)
    graph.initializer.append(
        numpy_helper.from_array(np.array([0, 1, 2, 0], np.int64), "band_order")
    )
    used = {name for node in graph.node for name in node.input}
    for tensor in list(graph.initializer):
        if tensor.name == kernel.input[0]:
            wider = np.pad(numpy_helper.to_array(tensor), ((0, 0), (0, 1), (0, 0), (0, 0)))
            tensor.CopyFrom(numpy_helper.from_array(wider, tensor.name))
        elif tensor.name not in used:
            graph.initializer.remove(tensor)
    del graph.value_info[:]


def _refit_head(rounded: onnx.ModelProto, exact: onnx.ModelProto, tiles: Sequence[Array]) -> None:
    """Rounding shifts the features a little. Least squares gives the head back its exact outputs."""
    head, exact_head = (
        next(n for n in g.graph.node if HEAD in n.name and n.op_type == "Conv")
        for g in (rounded, exact)
    )
    features, wanted = (
        _values(rounded, head.input[0], tiles),
        _values(exact, exact_head.output[0], tiles),
    )
    stored = {tensor.name: tensor for tensor in rounded.graph.initializer}
    kernel, bias = (numpy_helper.to_array(stored[name]) for name in head.input[1:])
    before = np.vstack([kernel[:, :, 0, 0].T, bias])
    given = np.column_stack([features, np.ones(len(features))])
    # Only cells near a crown's centre are ever read. The first four outputs are their scores.
    weighted = given.T * (0.02 + 1 / (1 + np.exp(-wanted[:, :4].max(axis=1))))
    steadied = weighted @ given + np.eye(given.shape[1])
    after = (before + np.linalg.solve(steadied, weighted @ (wanted - given @ before))).astype(
        np.float32
    )
    for name, values in zip(head.input[1:], (after[:-1].T.reshape(kernel.shape), after[-1])):
        stored[name].CopyFrom(numpy_helper.from_array(values, name))


def _values(model: onnx.ModelProto, name: str, tiles: Sequence[Array]) -> Array:
    """Of a layer's output, with a row for each cell of each tile."""
    tapped = copy.deepcopy(model)
    tapped.graph.output.append(
        onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None)
    )
    session = started(tapped)
    return np.vstack(
        [cells.reshape(len(cells), -1).T for tile in tiles for cells in session.run(tile[None])[-1]]
    )


def _depthwise(graph: onnx.ModelProto) -> list[str]:
    return [
        tensor.name
        for tensor in graph.graph.initializer
        if tensor.dims[1:2] == [1] and len(tensor.dims) == 4
    ]


def _trunk(graph: onnx.ModelProto) -> list[str]:
    nodes = list(graph.graph.node)
    convolutions = [index for index, node in enumerate(nodes) if node.op_type == "Conv"]
    return [
        node.name
        for node in nodes[convolutions[0] : convolutions[-1] + 1]
        if node.op_type in QUANTISED and not any(part in node.name for part in KEPT_FLOAT)
    ]
