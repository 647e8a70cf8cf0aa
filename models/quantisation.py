"""Turns a detector's convolutions to 8 bits, which doubles its speed on a CPU."""

from __future__ import annotations

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import onnx

from ..engine.arrays import Array
from ..engine.runtime import CPU, load_runtime

QUANTISED = ("Add", "Clip", "Conv", "Relu", "Resize")
# One scale for the head's scores, reaches and radii would be too coarse for each.
KEPT_FLOAT = ("/head/", "/fuse/")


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

    with tempfile.TemporaryDirectory() as scratch:
        given, folded, result = (str(Path(scratch) / f"{name}.onnx") for name in "abc")
        onnx.save(graph, given)
        options = runtime.SessionOptions()
        options.graph_optimization_level = runtime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.optimized_model_filepath = folded
        runtime.InferenceSession(given, options, providers=[CPU])
        plain = onnx.load(folded)
        full_range = {"axis": 0, "quant_type": quantization.QuantType.QInt8, "reduce_range": False}
        quantization.quantize_static(
            folded,
            result,
            _Examples(tiles),
            per_channel=True,
            # Without VNNI, processors overflow on 8-bit weights in all but depthwise kernels.
            reduce_range=True,
            activation_type=quantization.QuantType.QUInt8,
            nodes_to_quantize=_trunk(plain),
            extra_options={
                "TensorQuantOverrides": {name: [dict(full_range)] for name in _depthwise(plain)},
                "QDQKeepRemovableActivations": True,  # A GPU drops what stands in for them.
                "CalibMovingAverage": clipped,
                "CalibMovingAverageConstant": 0.05,
            },
        )
        return onnx.load(result)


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
        for node in nodes[convolutions[0] : convolutions[-1]]
        if node.op_type in QUANTISED and not any(part in node.name for part in KEPT_FLOAT)
    ]
